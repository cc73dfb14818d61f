/* JSF-5 against 5-NAF. */
#include "weierstrass/p256_constants.h"

#include "naf5.h"

BENCH_ROWS({"p256_jsf_vs_naf", "provec", by_jsf5}, {"p256_jsf_vs_naf", "5-NAF", by_naf5})
