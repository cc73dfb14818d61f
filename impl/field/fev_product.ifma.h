/* Montgomery's product in five limbs of radix 2^52, on 52-bit multiply-add. */
#ifndef PROVEC_FIELD_FEV_PRODUCT_IFMA_H
#define PROVEC_FIELD_FEV_PRODUCT_IFMA_H

#include "base/vec_ifma.h"
#include "field/fev.h"

#if PV_MULTIPLIER == 52

enum { FEV_COLUMNS = 2 * FEV_LIMBS };

/* Column k is the sum of its parts. One operation on four lanes has no other product to overlap, so
 * it keeps the low and the high halves in a part each, where they do not wait for each other. */
enum { FEV_PARTS = LANES == 4 ? 2 : 1 };
typedef struct {
  vec part[FEV_PARTS][FEV_COLUMNS];
} fev_columns;

/* Adds x * y to the columns k and k + 1. */
PV_INLINE void fev_add_term(fev_columns *c, int k, vec x, vec y) {
  vec *low = &c->part[0][k], *high = &c->part[FEV_PARTS - 1][k + 1];
  *low = vec_madd52_low(*low, x, y);
  *high = vec_madd52_high(*high, x, y);
}

PV_INLINE void fev_clear_columns(fev_columns *c) {
  PV_UNROLL
  for (int n = 0; n < FEV_PARTS * FEV_COLUMNS; n++)
    c->part[n % FEV_PARTS][n / FEV_PARTS] = VEC_SPLAT(0);
}

PV_INLINE void fev_add_product(fev_columns *c, const fev *a, const fev *b) {
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++) {
    PV_UNROLL
    for (int j = 0; j < FEV_LIMBS; j++)
      fev_add_term(c, i + j, a->limb[i], b->limb[j]);
  }
}

/* The low halves come last, since the reduction of the column before has just added to them. */
PV_INLINE vec fev_column(const fev_columns *c, int k, vec carry) {
  vec early = c->part[FEV_PARTS - 1][k] + carry;
  return FEV_PARTS == 1 ? early : early + c->part[0][k];
}

/* sum = columns / R, uncarried.
 *
 * Since p = -1 modulo 2^52, the multiple of p that clears a column is q * p for its low limb q:
 * dropping q, and adding q * (p + 1) to the columns above. A multiply-add takes q from the column
 * as it is. For a negative digit it takes the complement of q, and FEV_COLUMN_BIAS makes up for
 * what that adds. */
PV_INLINE void fev_reduce(fev *sum, fev_columns *c) {
  vec carry = VEC_SPLAT(0);
  PV_UNROLL
  for (int k = 0; k < FEV_LIMBS; k++)
    c->part[FEV_PARTS - 1][k] += FEV_COLUMN_BIAS.limb[k];
  PV_UNROLL
  for (int k = 0; k < FEV_LIMBS; k++) {
    vec column = fev_column(c, k, carry);
    vec complement = FEV_LIMB_MASK - (column & FEV_LIMB_MASK);
    carry = column >> FEV_LIMB_BITS;
    PV_UNROLL
    for (int j = 1; j < FEV_LIMBS; j++)
      if (FEV_DIGITS[j])
        fev_add_term(c, k + j, FEV_DIGITS[j] < 0 ? complement : column,
                     vec_splat(fev_digit_size(j)));
  }
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++)
    sum->limb[i] = fev_column(c, FEV_LIMBS + i, i == 0 ? carry : VEC_SPLAT(0));
}

/* sum = a * b / R, uncarried. The next two likewise give a * b + c * d, and a^2. */
PV_INLINE void fev_product(fev *sum, const fev *a, const fev *b) {
  fev_columns columns;
  fev_clear_columns(&columns);
  fev_add_product(&columns, a, b);
  fev_reduce(sum, &columns);
}

PV_INLINE void fev_two_products(fev *sum, const fev *a, const fev *b, const fev *c, const fev *d) {
  fev_columns columns;
  fev_clear_columns(&columns);
  fev_add_product(&columns, a, b);
  fev_add_product(&columns, c, d);
  fev_reduce(sum, &columns);
}

/* Each pair of limbs is taken once, and the columns are doubled. */
PV_INLINE void fev_square(fev *sum, const fev *a) {
  fev_columns columns;
  fev_clear_columns(&columns);
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++) {
    PV_UNROLL
    for (int j = i + 1; j < FEV_LIMBS; j++)
      fev_add_term(&columns, i + j, a->limb[i], a->limb[j]);
  }
  PV_UNROLL
  for (int n = 0; n < FEV_PARTS * FEV_COLUMNS; n++) {
    vec *part = &columns.part[n % FEV_PARTS][n / FEV_PARTS];
    *part += *part;
  }
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++)
    fev_add_term(&columns, i + i, a->limb[i], a->limb[i]);
  fev_reduce(sum, &columns);
}

#endif
#endif
