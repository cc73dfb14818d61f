/* JSF-5 recoding of two public scalars. Spec: Weierstrass::Jsf5. */
#ifndef PROVEC_PAPERS_JSF5_H
#define PROVEC_PAPERS_JSF5_H

#include <stdint.h>

enum { JSF5_COLUMNS = 257, JSF5_MAX_CODE = 12 };

/* Recodes two big-endian scalars, least significant column first. The column with digits du and dv
 * has the code c(du) + 5 * c(dv), where c(0) = 0, c(+-1) = +-1 and c(+-3) = +-2. */
void pv_jsf5_recode_vartime(int8_t codes[JSF5_COLUMNS], const uint8_t u[32], const uint8_t v[32]);

#endif
