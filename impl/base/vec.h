/* Vectors of 64-bit lanes: as many as PV_LANES says. Only the files vec*.h use intrinsics.
 * Everything else is written with GNU vector operators and these helpers, and so builds with or
 * without the instructions. */
#ifndef PROVEC_BASE_VEC_H
#define PROVEC_BASE_VEC_H

#include <stdint.h>
#include <string.h>

#include "base/parameters.h"
#include "base/secret.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

/* Without its flags a tier's file would still give right results, but many times slower. */
#if defined(__x86_64__) && !defined(PV_GENERIC_WIDE) && PV_LANES == 8 && !defined(__AVX512VL__)
#error "compile *.avx512.c with -mavx512f -mavx512vl, and *.ifma.c with -mavx512ifma too"
#endif

/* Whose intrinsics fit this width. */
#if PV_LANES == 8 && defined(__AVX512F__)
#define VEC_AVX512
#elif PV_LANES == 4 && defined(__AVX2__)
#define VEC_AVX2
#endif

enum { LANES = PV_LANES };

/* VEC_QUAD has four constants in each group of four lanes, VEC_SPLAT the constant `x` in every
 * lane, and VEC_AT is a lane of a value. One lane is a plain word, which stays in the scalar
 * registers. */
#if PV_LANES == 1
typedef uint64_t vec;
#define VEC_SPLAT(x) ((vec)(x))
#define VEC_AT(v, i) (&(v))[i]
#else
typedef uint64_t vec __attribute__((vector_size(8 * LANES)));
#if PV_LANES == 8
#define VEC_QUAD(a, b, c, d) ((vec){a, b, c, d, a, b, c, d})
#else
#define VEC_QUAD(a, b, c, d) ((vec){a, b, c, d})
#endif
#define VEC_SPLAT(x) VEC_QUAD(x, x, x, x)
#define VEC_AT(v, i) (v)[i]
#endif

/* Vectors of values that are not constants. A brace list, or a scalar operand of a vector operator,
 * would do the same, but Clang builds those on a poison value, which SAW cannot run.
 * GCC 14 drops the zeros here, which no lane keeps, and then warns that they are missing. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
PV_INLINE vec vec_load(const uint64_t words[LANES]) {
  vec lanes = VEC_SPLAT(0);
  PV_UNROLL
  for (int i = 0; i < LANES; i++)
    VEC_AT(lanes, i) = words[i];
  return lanes;
}
#pragma GCC diagnostic pop

PV_INLINE vec vec_splat(uint64_t x) {
  vec first = VEC_SPLAT(0);
  VEC_AT(first, 0) = x;
#if PV_LANES == 8
  return PV_SHUFFLE(first, first, 0, 0, 0, 0, 0, 0, 0, 0);
#elif PV_LANES == 4
  return PV_SHUFFLE(first, first, 0, 0, 0, 0);
#else
  return first;
#endif
}

/* Four values in each group of four lanes. */
PV_INLINE vec vec_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
  const uint64_t words[] = {a, b, c, d, a, b, c, d};
  return vec_load(words);
}

/* vec_splat for a word in memory, which GCC would otherwise load and then shuffle. */
PV_INLINE vec vec_broadcast(const uint64_t *word) {
#if defined(VEC_AVX512) || defined(VEC_AVX2)
  __m128i first = {0, 0};
  first[0] = (long long)*word;
#endif
#ifdef VEC_AVX512
  return (vec)_mm512_broadcastq_epi64(first);
#elif defined(VEC_AVX2)
  return (vec)_mm256_broadcastq_epi64(first);
#else
  return vec_splat(*word);
#endif
}

/* In each lane, the product of the low 32 bits of `a` and of `b`. */
PV_INLINE vec vec_mul32(vec a, vec b) {
#ifdef VEC_AVX512
  return (vec)_mm512_mul_epu32((__m512i)a, (__m512i)b);
#elif defined(VEC_AVX2)
  return (vec)_mm256_mul_epu32((__m256i)a, (__m256i)b);
#else
  return (a & VEC_SPLAT(UINT32_MAX)) * (b & VEC_SPLAT(UINT32_MAX));
#endif
}

/* Hides that a mask's lanes have only two values. Clang would otherwise move it to a mask register
 * of AVX-512 and load under it, and such a load need not touch the lanes that it skips. */
#if PV_LANES > 1 && defined(__AVX512VL__) && defined(__clang__) && defined(__OPTIMIZE__)
#define VEC_HIDE(mask) __asm__("" : "+v"(mask))
#else
#define VEC_HIDE(mask)
#endif

/* All ones in the lanes where `bits`, which is 0 or 1, is 1. */
PV_INLINE vec vec_mask(vec bits) {
#if PV_LANES == 1
  return mask_of_bit(bits);
#else
  vec mask = -bits;
  VEC_HIDE(mask);
  return mask;
#endif
}

/* Bit by bit, `a` where `mask` is set and `b` elsewhere. */
PV_INLINE vec vec_select(vec mask, vec a, vec b) {
  VEC_HIDE(mask);
  return b ^ (mask & (a ^ b));
}

#endif
