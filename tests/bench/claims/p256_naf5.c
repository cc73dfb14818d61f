/* JSF-5 against 5-NAF. */
#define PV_CURVE p256

#include "naf5.h"

BENCH_ROWS({"p256_jsf_vs_naf", "provec", by_jsf5}, {"p256_jsf_vs_naf", "5-NAF", by_naf5})
