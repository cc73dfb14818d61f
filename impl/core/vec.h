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

/* `x` in every lane. */
#define VEC_SPLAT(x) ((vec){x, x, x, x})

/* The lanes that four constants name: 0 to 3 are those of `a`, 4 to 7 those of `b`. */
#ifdef __clang__
#define VEC_SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)
#else
#define VEC_SHUFFLE(a, b, i, j, k, l) __builtin_shuffle(a, b, (vec){i, j, k, l})
#endif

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
