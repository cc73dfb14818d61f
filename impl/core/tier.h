/* How public calls reach the kernels of the tier in use.
 *
 * A file *.tier.c is compiled for the narrow tiers, portable and avx2, with PV_TIER set to the
 * tier's name, and defines a table of kernels named PV_TIERED(name). Its callers declare those
 * tables with PV_TIER_TABLE. The wide tiers, avx512 and ifma, add kernels of their own, from files
 * *.avx512.c and *.ifma.c: see kernel.h.
 *
 * With PV_GENERIC_WIDE the wide tiers use no special instruction, and run on any CPU. */
#ifndef PROVEC_CORE_TIER_H
#define PROVEC_CORE_TIER_H

#include "provec.h"

enum { PV_PORTABLE, PV_AVX2, PV_AVX512, PV_IFMA, PV_TIER_COUNT };

#ifdef __x86_64__
#define PV_ON_AVX2(name) name##_avx2
#else
#define PV_ON_AVX2(name) name##_portable
#endif

/* Defines name_by_tier, which points to the `const type name_<tier>` of each narrow tier. */
#define PV_TIER_TABLE(type, name)                                                                  \
  extern const type name##_portable, name##_avx2;                                                  \
  static const type *const name##_by_tier[] = {&name##_portable, &PV_ON_AVX2(name)}

/* The narrow tier whose kernels a tier uses where it has none of its own. */
static inline int pv_narrowed(int tier) {
#ifdef PV_GENERIC_WIDE
  return tier > PV_AVX2 ? PV_PORTABLE : tier;
#else
  return tier > PV_AVX2 ? PV_AVX2 : tier;
#endif
}

/* Give the tier in use, as it is or narrowed, and pick it on the first call. They fail only on a
 * bad PROVEC_TIER. */
provec_status pv_tier(int *tier);
provec_status pv_narrow_tier(int *tier);

#endif
