/* The tier in use: which instructions the kernels may have.
 *
 * With PV_GENERIC_WIDE the tiers avx512 and ifma use no special instruction, and run on any CPU. */
#ifndef PROVEC_BACKEND_TIER_H
#define PROVEC_BACKEND_TIER_H

#include "provec.h"

enum { PV_PORTABLE, PV_AVX2, PV_AVX512, PV_IFMA, PV_TIER_COUNT };

/* Gives the tier, and picks it on the first call. It fails only on a bad PROVEC_TIER. */
provec_status pv_tier(int *tier);

#endif
