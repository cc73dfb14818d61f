/* Products of fe4 elements whose limbs are doubles. Loose operands, carried result: fe4.doubles.h
 * gives the bounds.
 *
 * Fused multiply-adds give both halves of a product of limbs exactly (Emmart, Zheng and Weems,
 * "Faster Modular Exponentiation Using Double Precision Floating Point Arithmetic on the GPU").
 * Each half has a fixed exponent, so the columns add their bits as integers, and take the exponents
 * off once. Loose limbs can multiply to just over 2^102. So a product is cut at bit 52, and its
 * high half counts twice in the next column. */
#ifndef PROVEC_FIELD_FE4_MUL_DOUBLES_H
#define PROVEC_FIELD_FE4_MUL_DOUBLES_H

#include <stdbool.h>

#include "field/fe4.doubles.h"

#if PV_MULTIPLIER == 53

/* The bits of each half of the product 0. */
#define HIGH_ZERO DOUBLE_MIDDLE(104)
#define LOW_ZERO DOUBLE_MIDDLE(52)

/* Sums of the bits of halves. */
typedef struct {
  vec low, high;
} fe4_halves;

/* Adds the halves of a * b. The low half's addend is the sum of both zeros, less the high half.
 * That sum has too many bits for a double, but is the product of two. */
PV_INLINE void fe4_add_halves(fe4_halves *sum, vec a, vec b) {
  vec high = vec_fmadd(a, b, VEC_SPLAT(HIGH_ZERO));
  sum->high += high;
  vec rest = vec_fmsub(VEC_SPLAT(LOW_ZERO), VEC_SPLAT(DOUBLE_POWER(52) + 1), high);
  sum->low += vec_fmadd(a, b, rest);
}

/* The halves of the products of limbs i and k - i. A square takes each pair once, and doubles. */
PV_INLINE void fe4_diagonal(fe4_halves *sum, const fe4 *a, const fe4 *b, bool square, int k) {
  sum->low = sum->high = VEC_SPLAT(0);
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++)
    if (i <= k && k - i < LIMBS && (!square || i < k - i))
      fe4_add_halves(sum, a->limb[i], b->limb[k - i]);
  if (square) {
    sum->low += sum->low;
    sum->high += sum->high;
    if (k % 2 == 0)
      fe4_add_halves(sum, a->limb[k / 2], a->limb[k / 2]);
  }
}

/* What column k holds in the product 0. */
PV_INLINE uint64_t fe4_column_zero(int k) {
  int lows = k < LIMBS ? k + 1 : 2 * LIMBS - 1 - k, highs = k <= LIMBS ? k : 2 * LIMBS - k;
  return (uint64_t)lows * LOW_ZERO + (uint64_t)highs * 2 * HIGH_ZERO;
}

/* What turns columns k and k + 5 into a sum for fe4_from_sums. 512 p keeps that above zero. */
PV_INLINE vec fe4_column_offset(int k) {
  return vec_splat(HALF_RADIX + 512 * fe4_prime_limb(k) - fe4_column_zero(k) -
                   19 * fe4_column_zero(k + LIMBS));
}

/* One doubling serves the high halves and the factor 19 = 2 * 9 + 1 of the upper columns. */
PV_INLINE void fe4_product(fe4 *r, const fe4 *a, const fe4 *b, bool square) {
  fe4 sums;
  vec low = VEC_SPLAT(0);
  PV_UNROLL
  for (int k = 2 * LIMBS - 1; k >= 0; k--) {
    fe4_halves below;
    fe4_diagonal(&below, a, b, square, k - 1);
    if (k >= LIMBS) {
      sums.limb[k - LIMBS] = low + (below.high + below.high);
    } else {
      vec upper = sums.limb[k], twofold = below.high + upper * VEC_SPLAT(9);
      sums.limb[k] = low + (fe4_column_offset(k) + upper) + (twofold + twofold);
    }
    low = below.low;
  }
  fe4_from_sums(r, &sums);
}

/* r = a * b. */
PV_PRODUCT void fe4_mul(fe4 *r, const fe4 *a, const fe4 *b) {
  fe4_product(r, a, b, false);
}

/* r = a^2. */
PV_PRODUCT void fe4_sqr(fe4 *r, const fe4 *a) {
  fe4_product(r, a, a, true);
}

/* r = a + 121665 * b, where 121665 is (A - 2) / 4 for Curve25519. In this layout a is carried, and
 * b and r are loose. */
PV_INLINE void fe4_add_a24_times(fe4 *r, const fe4 *a, const fe4 *b) {
  fe4 product;
  fe4_scale(&product, b, VEC_SPLAT(DOUBLE_OF(121665, 16)));
  fe4_add(r, a, &product);
}

#endif
#endif
