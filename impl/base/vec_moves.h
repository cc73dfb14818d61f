/* Moves between lanes. Most stay within a group of four: eight lanes are two, which move alike. */
#ifndef PROVEC_BASE_VEC_MOVES_H
#define PROVEC_BASE_VEC_MOVES_H

#include "base/vec.h"

/* In each group, the lanes that four constants name: 0 to 3 are those of `a`, 4 to 7 those of `b`.
 */
#if PV_LANES == 8
#define VEC_GROUP(first, i, j, k, l)                                                               \
  (first) + (i) + (i) / 4 * 4, (first) + (j) + (j) / 4 * 4, (first) + (k) + (k) / 4 * 4,           \
      (first) + (l) + (l) / 4 * 4
#define VEC_SHUFFLE(a, b, i, j, k, l)                                                              \
  PV_SHUFFLE(a, b, VEC_GROUP(0, i, j, k, l), VEC_GROUP(4, i, j, k, l))
#else
#define VEC_SHUFFLE(a, b, i, j, k, l) PV_SHUFFLE(a, b, i, j, k, l)
#endif

/* (a1, a0, a3, a2) and (a2, a3, a0, a1). For these GCC would pick a slower, general shuffle. */
PV_INLINE vec vec_swap_neighbours(vec a) {
#ifdef VEC_AVX512
  return (vec)_mm512_shuffle_epi32((__m512i)a, _MM_PERM_BADC);
#elif defined(VEC_AVX2)
  return (vec)_mm256_shuffle_epi32((__m256i)a, 0x4e);
#else
  return VEC_SHUFFLE(a, a, 1, 0, 3, 2);
#endif
}

PV_INLINE vec vec_swap_halves(vec a) {
#ifdef VEC_AVX2
  return (vec)_mm256_permute2x128_si256((__m256i)a, (__m256i)a, 1);
#else
  return VEC_SHUFFLE(a, a, 2, 3, 0, 1);
#endif
}

/* (a0, a0, a2, a2) and (a1, a1, a3, a3), likewise. */
PV_INLINE vec vec_even_lanes(vec a) {
#ifdef VEC_AVX512
  return (vec)_mm512_unpacklo_epi64((__m512i)a, (__m512i)a);
#elif defined(VEC_AVX2)
  return (vec)_mm256_unpacklo_epi64((__m256i)a, (__m256i)a);
#else
  return VEC_SHUFFLE(a, a, 0, 0, 2, 2);
#endif
}

PV_INLINE vec vec_odd_lanes(vec a) {
#ifdef VEC_AVX512
  return (vec)_mm512_unpackhi_epi64((__m512i)a, (__m512i)a);
#elif defined(VEC_AVX2)
  return (vec)_mm256_unpackhi_epi64((__m256i)a, (__m256i)a);
#else
  return VEC_SHUFFLE(a, a, 1, 1, 3, 3);
#endif
}

/* Every other lane of a and then of b, starting from `first`, which is 0 or 1. */
PV_INLINE vec vec_alternate(vec a, vec b, int first) {
#if PV_LANES == 8
  return first ? PV_SHUFFLE(a, b, 1, 3, 5, 7, 9, 11, 13, 15)
               : PV_SHUFFLE(a, b, 0, 2, 4, 6, 8, 10, 12, 14);
#else
  return first ? PV_SHUFFLE(a, b, 1, 3, 5, 7) : PV_SHUFFLE(a, b, 0, 2, 4, 6);
#endif
}

/* Lane j of row i trades places with lane i of row j. Each pass rotates the bits of a word's place
 * in the square by one. */
PV_INLINE void vec_transpose(vec rows[LANES]) {
  PV_UNROLL
  for (int pass = 0; pass < (LANES == 8 ? 3 : 2); pass++) {
    vec old[LANES];
    PV_UNROLL
    for (int i = 0; i < LANES; i++)
      old[i] = rows[i];
    PV_UNROLL
    for (int i = 0; i < LANES; i++)
      rows[i] = vec_alternate(old[2 * i % LANES], old[2 * i % LANES + 1], 2 * i / LANES);
  }
}

#endif
