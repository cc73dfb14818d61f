/* The part of field/fev_arithmetic.h that is particular to five limbs of radix 2^52.
 *
 * A multiply-add reads only 52 bits of a limb, so every result is carried in full. Tight and loose
 * are the same bound: limbs 0 to 3 are below 2^52, and limb 4 is at most 3 * 2^47. */
#ifndef PROVEC_FIELD_FEV_ARITHMETIC_5X52_H
#define PROVEC_FIELD_FEV_ARITHMETIC_5X52_H

#include "base/vec_ifma.h"
#include "field/fev_arithmetic.sums.h"

#if PV_MULTIPLIER == 52

enum { FEV_COLUMNS = 2 * FEV_LIMBS };

/* r = a folded sum, tight. */
PV_INLINE void fev_tighten(fev *r, const fev *sum) {
  fev_copy(r, sum);
  fev_carry_chain(r);
}

PV_INLINE void fev_add_loose(fev *r, const fev *a, const fev *b) {
  fev_sum(r, 1, a, 1, b, 0, a);
  fev_fold(r);
  fev_carry_chain(r);
}

PV_INLINE void fev_sub_loose(fev *r, const fev *a, const fev *b) {
  fev_sum(r, 1, a, -1, b, 0, a);
  fev_fold(r);
  fev_carry_chain(r);
}

/* Adds x * y to two columns, of which `column` is the lower. */
PV_INLINE void fev_add_term(vec column[2], vec x, vec y) {
  column[0] = vec_madd52_low(column[0], x, y);
  column[1] = vec_madd52_high(column[1], x, y);
}

PV_INLINE void fev_clear_columns(vec columns[FEV_COLUMNS]) {
  PV_UNROLL
  for (int k = 0; k < FEV_COLUMNS; k++)
    columns[k] = VEC_SPLAT(0);
}

PV_INLINE void fev_add_product(vec columns[FEV_COLUMNS], const fev *a, const fev *b) {
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++) {
    PV_UNROLL
    for (int j = 0; j < FEV_LIMBS; j++)
      fev_add_term(columns + i + j, a->limb[i], b->limb[j]);
  }
}

/* sum = columns / R, uncarried.
 *
 * Since p = -1 modulo 2^52, the multiple of p that clears a column is q * p for its low limb q:
 * dropping q, and adding q * (p + 1) to the columns above. A multiply-add takes q from the column
 * as it is. */
PV_INLINE void fev_reduce(fev *sum, vec columns[FEV_COLUMNS]) {
  PV_UNROLL
  for (int k = 0; k < FEV_LIMBS; k++) {
    columns[k + 1] += columns[k] >> FEV_LIMB_BITS;
    PV_UNROLL
    for (int j = 1; j < FEV_LIMBS; j++)
      if (FEV_DIGITS[j])
        fev_add_term(columns + k + j, columns[k], vec_splat((uint64_t)FEV_DIGITS[j]));
  }
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++)
    sum->limb[i] = columns[FEV_LIMBS + i];
}

/* sum = a * b / R, uncarried. The next two likewise give a * b + c * d, and a^2. */
PV_INLINE void fev_product(fev *sum, const fev *a, const fev *b) {
  vec columns[FEV_COLUMNS];
  fev_clear_columns(columns);
  fev_add_product(columns, a, b);
  fev_reduce(sum, columns);
}

PV_INLINE void fev_two_products(fev *sum, const fev *a, const fev *b, const fev *c, const fev *d) {
  vec columns[FEV_COLUMNS];
  fev_clear_columns(columns);
  fev_add_product(columns, a, b);
  fev_add_product(columns, c, d);
  fev_reduce(sum, columns);
}

/* Each pair of limbs is taken once, and the columns are doubled. */
PV_INLINE void fev_square(fev *sum, const fev *a) {
  vec columns[FEV_COLUMNS];
  fev_clear_columns(columns);
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++) {
    PV_UNROLL
    for (int j = i + 1; j < FEV_LIMBS; j++)
      fev_add_term(columns + i + j, a->limb[i], a->limb[j]);
  }
  PV_UNROLL
  for (int k = 0; k < FEV_COLUMNS; k++)
    columns[k] += columns[k];
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++)
    fev_add_term(columns + i + i, a->limb[i], a->limb[i]);
  fev_reduce(sum, columns);
}

#endif
#endif
