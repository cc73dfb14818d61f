/* Products of fe4 elements in five limbs of radix 2^51, on one lane and the scalar multiplier.
 * Loose operands, carried result:
 *
 *   carried   each limb is at most 2^51 + 2^16
 *   loose     each limb is at most 5 * 2^51 + 2^16, so a sum or a difference needs no carry */
#ifndef PROVEC_FIELD_FE4_MUL_SCALAR_H
#define PROVEC_FIELD_FE4_MUL_SCALAR_H

#include "field/column.h"
#include "field/fe4.h"

#if PV_MULTIPLIER == 64 && PV_LANES == 1

typedef enum { FE4_PRODUCT, FE4_SQUARE, FE4_PLUS_A24_TIMES } fe4_formula;

/* Adds column k of the formula. What lies at 2^255 or above counts 19 times. */
PV_INLINE void fe4_add_column(double_word *column, fe4_formula formula, const fe4 *a, const fe4 *b,
                              int k) {
  if (formula == FE4_PLUS_A24_TIMES) {
    column_add(column, a->limb[k], 1);
    column_add(column, b->limb[k], 121665);
    return;
  }
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++) {
    int j = (LIMBS + k - i) % LIMBS;
    vec x = a->limb[i], y = b->limb[j];
    if (formula == FE4_PRODUCT || i <= j)
      column_add(column, formula == FE4_SQUARE && i < j ? x + x : x, i > k ? WRAP * y : y);
  }
}

PV_INLINE void fe4_product(fe4 *r, fe4_formula formula, const fe4 *a, const fe4 *b) {
  fe4 sum;
  uint64_t carry = 0;
  PV_UNROLL
  for (int k = 0; k < LIMBS; k++) {
    double_word column = 0;
    fe4_add_column(&column, formula, a, b, k);
    sum.limb[k] = column_finish(&column, &carry, LIMB_BITS);
  }
  sum.limb[0] += WRAP * carry;
  fe4_carry_limb(&sum, 0);
  *r = sum;
}

/* r = a * b. */
PV_INLINE void fe4_mul(fe4 *r, const fe4 *a, const fe4 *b) {
  fe4_product(r, FE4_PRODUCT, a, b);
}

/* r = a^2. r may be a. */
PV_INLINE void fe4_sqr(fe4 *r, const fe4 *a) {
  fe4_product(r, FE4_SQUARE, a, a);
}

/* r = a + 121665 * b, where 121665 is (A - 2) / 4 for Curve25519. */
PV_INLINE void fe4_add_a24_times(fe4 *r, const fe4 *a, const fe4 *b) {
  fe4_product(r, FE4_PLUS_A24_TIMES, a, b);
}

#endif
#endif
