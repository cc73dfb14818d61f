/* JSF-5 against 5-NAF. */
#define PV_CURVE sm2

#include "naf5.h"

BENCH_ROWS({"sm2_jsf_vs_naf", "provec", by_jsf5}, {"sm2_jsf_vs_naf", "5-NAF", by_naf5})
