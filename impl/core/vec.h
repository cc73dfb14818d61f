/* Four 64-bit lanes. The only file that uses intrinsics: everything else is written with GNU vector
 * operators and these helpers, and so builds for every tier. */
#ifndef PROVEC_CORE_VEC_H
#define PROVEC_CORE_VEC_H

#include <stdint.h>

#include "core/compiler.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

enum { LANES = 4 };
typedef uint64_t vec __attribute__((vector_size(8 * LANES)));

/* The constant `x` in every lane. */
#define VEC_SPLAT(x) ((vec){x, x, x, x})

/* A vector of values that are not constants. A brace list, or a scalar operand of a vector
 * operator, would do the same, but Clang builds those on a poison value, which SAW cannot run. */
PV_INLINE vec vec_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
  vec lanes = VEC_SPLAT(0);
  lanes[0] = a;
  lanes[1] = b;
  lanes[2] = c;
  lanes[3] = d;
  return lanes;
}

PV_INLINE vec vec_splat(uint64_t x) {
  return vec_of(x, x, x, x);
}

/* The lanes that four constants name: 0 to 3 are those of `a`, 4 to 7 those of `b`. */
#ifdef __clang__
#define VEC_SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)
#else
#define VEC_SHUFFLE(a, b, i, j, k, l) __builtin_shuffle(a, b, (vec){i, j, k, l})
#endif

/* (a1, a0, a3, a2) and (a2, a3, a0, a1). For these GCC would pick a slower, general shuffle. */
PV_INLINE vec vec_swap_neighbours(vec a) {
#ifdef __AVX2__
  return (vec)_mm256_shuffle_epi32((__m256i)a, 0x4e);
#else
  return VEC_SHUFFLE(a, a, 1, 0, 3, 2);
#endif
}

PV_INLINE vec vec_swap_halves(vec a) {
#ifdef __AVX2__
  return (vec)_mm256_permute2x128_si256((__m256i)a, (__m256i)a, 1);
#else
  return VEC_SHUFFLE(a, a, 2, 3, 0, 1);
#endif
}

/* (a0, a0, a2, a2) and (a1, a1, a3, a3), likewise. */
PV_INLINE vec vec_even_lanes(vec a) {
#ifdef __AVX2__
  return (vec)_mm256_unpacklo_epi64((__m256i)a, (__m256i)a);
#else
  return VEC_SHUFFLE(a, a, 0, 0, 2, 2);
#endif
}

PV_INLINE vec vec_odd_lanes(vec a) {
#ifdef __AVX2__
  return (vec)_mm256_unpackhi_epi64((__m256i)a, (__m256i)a);
#else
  return VEC_SHUFFLE(a, a, 1, 1, 3, 3);
#endif
}

/* In each lane, the product of the low 32 bits of `a` and of `b`. */
PV_INLINE vec vec_mul32(vec a, vec b) {
#ifdef __AVX2__
  return (vec)_mm256_mul_epu32((__m256i)a, (__m256i)b);
#else
  return (a & VEC_SPLAT(UINT32_MAX)) * (b & VEC_SPLAT(UINT32_MAX));
#endif
}

/* Bit by bit, `a` where `mask` is set and `b` elsewhere. */
PV_INLINE vec vec_select(vec mask, vec a, vec b) {
  return b ^ (mask & (a ^ b));
}

#endif
