/* How public calls reach the kernels of the tier in use.
 *
 * A file *.tier.c is compiled once for each tier, with PV_TIER set to the tier's name, and defines
 * a table of kernels named PV_TIERED(name). Its callers declare those tables with PV_TIER_TABLE
 * and index the result with what pv_tier gives. */
#ifndef PROVEC_CORE_TIER_H
#define PROVEC_CORE_TIER_H

#include "provec.h"

enum { PV_PORTABLE, PV_AVX2, PV_TIER_COUNT };

#define PV_JOIN_(a, b) a##_##b
#define PV_JOIN(a, b) PV_JOIN_(a, b)
#define PV_TIERED(name) PV_JOIN(name, PV_TIER)

/* Defines name_by_tier, an array of pointers to each tier's `const type name_<tier>`. */
#ifdef __x86_64__
#define PV_TIER_TABLE(type, name)                                                                  \
  extern const type name##_portable, name##_avx2;                                                  \
  static const type *const name##_by_tier[PV_TIER_COUNT] = {&name##_portable, &name##_avx2}
#else
#define PV_TIER_TABLE(type, name)                                                                  \
  extern const type name##_portable;                                                               \
  static const type *const name##_by_tier[PV_TIER_COUNT] = {&name##_portable}
#endif

/* Gives the tier in use, and picks it on the first call. Fails only on a bad PROVEC_TIER. */
provec_status pv_tier(int *tier);

#endif
