/* Montgomery's product in five limbs of radix 2^52, on the scalar multiplier: lane after lane, and
 * column after column. The reduction is that of fev_product.ifma.h. */
#ifndef PROVEC_FIELD_FEV_PRODUCT_SCALAR_H
#define PROVEC_FIELD_FEV_PRODUCT_SCALAR_H

#include <stdbool.h>

#include "field/column.h"
#include "field/fev.h"

#if PV_MULTIPLIER == 64

/* Lane l of limb i, as a word in memory. GCC and Clang let a vector alias its elements. */
#define FEV_WORD(a, i, l) ((uint64_t *)&(a)->limb[i])[l]

/* If GCC saw these, it would multiply by a power of two with double shifts, which are slower. */
static const volatile int64_t FEV_OPAQUE_DIGITS[FEV_LIMBS] = FEV_CONSTANT(FEV_DIGITS);

/* In one lane, adds column k of the multiple of p + 1 whose limbs are q. */
PV_INLINE void fev_add_multiple(double_word *column, const uint64_t q[FEV_LIMBS], int k) {
  const uint64_t mask = (UINT64_C(1) << FEV_LIMB_BITS) - 1;
  PV_UNROLL
  for (int j = FEV_TOP; j > 0; j--) {
    if (j > k || k - j > FEV_TOP)
      continue;
    if (FEV_DIGITS[j] > 0)
      column_add(column, q[k - j], (uint64_t)FEV_OPAQUE_DIGITS[j]);
    if (FEV_DIGITS[j] < 0)
      column_add(column, mask - q[k - j], fev_digit_size(j));
  }
}

/* In one lane, adds column k of a * b. In a square, each pair of limbs is taken once. */
PV_INLINE void fev_add_terms(double_word *column, bool square, const fev *a, const fev *b, int k,
                             int lane) {
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++) {
    int j = k - i;
    if (j < (square ? i : 0) || j > FEV_TOP)
      continue;
    uint64_t x = FEV_WORD(a, i, lane);
    column_add(column, square && i < j ? x + x : x, FEV_WORD(b, j, lane));
  }
}

typedef enum { FEV_PRODUCT, FEV_SQUARE, FEV_TWO_PRODUCTS } fev_formula;

PV_INLINE void fev_by_lanes(fev *sum, fev_formula formula, const fev *a, const fev *b, const fev *c,
                            const fev *d) {
  for (int lane = 0; lane < LANES; lane++) {
    uint64_t limbs[2 * FEV_LIMBS], carry = 0; /* q, and then the result */
    PV_UNROLL
    for (int k = 0; k < FEV_LIMBS + FEV_TOP; k++) {
      double_word column = 0;
      if (k < FEV_LIMBS)
        carry += FEV_COLUMN_BIAS.limb[k][0];
      fev_add_terms(&column, formula == FEV_SQUARE, a, b, k, lane);
      if (formula == FEV_TWO_PRODUCTS)
        fev_add_terms(&column, false, c, d, k, lane);
      fev_add_multiple(&column, limbs, k);
      limbs[k] = column_finish(&column, &carry, FEV_LIMB_BITS);
    }
    limbs[FEV_LIMBS + FEV_TOP] = carry;
    PV_UNROLL
    for (int i = 0; i < FEV_LIMBS; i++)
      FEV_WORD(sum, i, lane) = limbs[FEV_LIMBS + i];
  }
}

/* sum = a * b / R, carried. The next two likewise give a * b + c * d, and a^2. */
PV_INLINE void fev_product(fev *sum, const fev *a, const fev *b) {
  fev_by_lanes(sum, FEV_PRODUCT, a, b, a, b);
}

PV_INLINE void fev_two_products(fev *sum, const fev *a, const fev *b, const fev *c, const fev *d) {
  fev_by_lanes(sum, FEV_TWO_PRODUCTS, a, b, c, d);
}

PV_INLINE void fev_square(fev *sum, const fev *a) {
  fev_by_lanes(sum, FEV_SQUARE, a, a, a, a);
}

#endif
#endif
