/* The part of field/fev_arithmetic.h that is particular to nine limbs of radix 2^29.
 *
 *           limbs 0 to 6      limb 7        limb 8
 *   tight   2^29 + 2^12       2^29 + 2^12   2^25 + 2^12
 *   loose   3 * 2^29 + 2^13   2^29 + 2^12   5 * 2^24 + 2^13
 *
 * Loose is the most that a product allows: a column has room for 64 times 2^58, and column 6 takes
 * 7 * 3 * 3 of them. */
#ifndef PROVEC_FIELD_FEV_ARITHMETIC_9X29_H
#define PROVEC_FIELD_FEV_ARITHMETIC_9X29_H

#include "field/fev_arithmetic.sums.h"

#if PV_MULTIPLIER == 32

/* r = a folded sum, tight. All limbs are carried at once, with no chain. */
PV_INLINE void fev_tighten(fev *r, const fev *sum) {
  r->limb[0] = sum->limb[0] & FEV_LIMB_MASK;
  PV_UNROLL
  for (int i = 1; i < FEV_LIMBS; i++) {
    vec kept = i == FEV_TOP ? sum->limb[i] : sum->limb[i] & FEV_LIMB_MASK;
    r->limb[i] = kept + (sum->limb[i - 1] >> FEV_LIMB_BITS);
  }
}

/* Makes a limb-wise sum or biased difference of tight elements loose. */
PV_INLINE void fev_loosen(fev *r) {
  fev_carry_limb(r, 7);
}

/* sum + q * digit i of p + 1. */
PV_INLINE vec fev_add_digit(vec sum, int i, vec q) {
  uint64_t size = fev_digit_size(i);
  vec part = size & (size - 1) ? vec_mul32(q, vec_splat(size))
                               : q << vec_splat((uint64_t)__builtin_ctzll(size));
  return FEV_DIGITS[i] < 0 ? sum - part : sum + part;
}

/* A product is formed row by row in nine columns, which slide up by one after each row, so that
 * they stay in registers. This is that step, after row i.
 *
 * Since p = -1 modulo 2^29, the multiple of p that clears the lowest column is q * p for its low
 * limb q: dropping q, and adding q * (p + 1) to the columns above. FEV_COLUMN_BIAS is a multiple
 * of p that keeps them positive. */
PV_INLINE void fev_slide(fev *columns, int i) {
  vec q = columns->limb[0] & FEV_LIMB_MASK;
  columns->limb[1] += columns->limb[0] >> FEV_LIMB_BITS;
  columns->limb[3] += FEV_COLUMN_BIAS.limb[i];
  PV_UNROLL
  for (int j = 1; j < FEV_LIMBS; j++) {
    vec column = columns->limb[j];
    columns->limb[j - 1] = FEV_DIGITS[j] ? fev_add_digit(column, j, q) : column;
  }
  columns->limb[FEV_TOP] = VEC_SPLAT(0);
}

/* Adds x times limb j of a to column j, for each j from `first`. */
PV_INLINE void fev_add_row(fev *columns, vec x, const fev *a, int first) {
  PV_UNROLL
  for (int j = first; j < FEV_LIMBS; j++)
    columns->limb[j] += vec_mul32(x, a->limb[j]);
}

/* sum = a * b / R, uncarried. The next two likewise give a * b + c * d, and a^2. */
PV_INLINE void fev_product(fev *sum, const fev *a, const fev *b) {
  fev_copy(sum, &FEV_ZERO);
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++) {
    fev_add_row(sum, b->limb[i], a, 0);
    fev_slide(sum, i);
  }
}

PV_INLINE void fev_two_products(fev *sum, const fev *a, const fev *b, const fev *c, const fev *d) {
  fev_copy(sum, &FEV_ZERO);
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++) {
    fev_add_row(sum, b->limb[i], a, 0);
    fev_add_row(sum, d->limb[i], c, 0);
    fev_slide(sum, i);
  }
}

/* Each pair of limbs is taken once. */
PV_INLINE void fev_square(fev *sum, const fev *a) {
  fev_copy(sum, &FEV_ZERO);
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++) {
    vec x = a->limb[i];
    sum->limb[i] += vec_mul32(x, x);
    fev_add_row(sum, x + x, a, i + 1);
    fev_slide(sum, i);
  }
}

#endif
#endif
