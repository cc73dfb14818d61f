/* Arithmetic modulo p, one element a lane. Unless its comment says otherwise, a function takes
 * loose elements and gives a tight one. */
#ifndef PROVEC_FIELD_FEV_ARITHMETIC_H
#define PROVEC_FIELD_FEV_ARITHMETIC_H

#include "field/fev_arithmetic.5x52.h"
#include "field/fev_arithmetic.9x29.h"

/* The products of a batch on IFMA are short, and overlap with each other when inlined. */
#if PV_MULTIPLIER == 52 && PV_LANES == 8
#define FEV_MULTIPLIES PV_PRODUCT
#else
#define FEV_MULTIPLIES PV_NOINLINE
#endif

/* r = a + b and r = a - b, from tight operands to a loose result. */
PV_INLINE void fev_add_loose(fev *r, const fev *a, const fev *b) {
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++)
    r->limb[i] = a->limb[i] + b->limb[i];
  fev_loosen(r);
}

PV_INLINE void fev_sub_loose(fev *r, const fev *a, const fev *b) {
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++)
    r->limb[i] = a->limb[i] + FEV_TIGHT_BIAS.limb[i] - b->limb[i];
  fev_loosen(r);
}

/* r = i * a + j * b + k * c, for constants whose sizes add up to at most 16. */
PV_INLINE void fev_combine(fev *r, int i, const fev *a, int j, const fev *b, int k, const fev *c) {
  fev sum;
  fev_sum(&sum, i, a, j, b, k, c);
  fev_fold(&sum);
  fev_tighten(r, &sum);
}

/* r = a. */
PV_INLINE void fev_carry(fev *r, const fev *a) {
  fev_combine(r, 1, a, 0, a, 0, a);
}

PV_INLINE void fev_neg(fev *r, const fev *a) {
  fev_combine(r, -1, a, 0, a, 0, a);
}

PV_INLINE void fev_add(fev *r, const fev *a, const fev *b) {
  fev_combine(r, 1, a, 1, b, 0, a);
}

PV_INLINE void fev_sub(fev *r, const fev *a, const fev *b) {
  fev_combine(r, 1, a, -1, b, 0, a);
}

/* r = 2a - b - c. */
PV_INLINE void fev_twice_sub_both(fev *r, const fev *a, const fev *b, const fev *c) {
  fev_combine(r, 2, a, -1, b, -1, c);
}

/* r = k * a, for a constant from 2 to 16. */
PV_INLINE void fev_times(fev *r, int k, const fev *a) {
  fev_combine(r, k, a, 0, a, 0, a);
}

/* r = a product, carried. */
PV_INLINE void fev_finish(fev *r, fev *product) {
  if (PV_MULTIPLIER != 64) /* a scalar product carries as it goes */
    fev_carry_chain(product);
  fev_copy(r, product);
}

/* r = a product + j * b + k * c, carried. */
PV_INLINE void fev_finish_plus(fev *r, fev *product, int j, const fev *b, int k, const fev *c) {
  fev sum;
  fev_carry_limb(product, FEV_TOP - 1);
  fev_sum(&sum, 1, product, j, b, k, c);
  fev_fold(&sum);
  fev_carry_chain(&sum);
  fev_copy(r, &sum);
}

/* fev_mul, for a loop whose speed is that of its dependency chain. */
PV_INLINE void fev_mul_inline(fev *r, const fev *a, const fev *b) {
  fev product;
  fev_product(&product, a, b);
  fev_finish(r, &product);
}

FEV_MULTIPLIES void fev_mul(fev *r, const fev *a, const fev *b) {
  fev_mul_inline(r, a, b);
}

FEV_MULTIPLIES void fev_sqr(fev *r, const fev *a) {
  fev product;
  fev_square(&product, a);
  fev_finish(r, &product);
}

/* r = a * b + c * d, with one reduction. b is tight, and d tight or from fev_negate_factor. */
FEV_MULTIPLIES void fev_mul_add_mul(fev *r, const fev *a, const fev *b, const fev *c,
                                    const fev *d) {
  fev product;
  fev_two_products(&product, a, b, c, d);
  fev_finish(r, &product);
}

/* r = -a, for a tight a. r is not tight, but small enough to be the d of fev_mul_add_mul. */
PV_INLINE void fev_negate_factor(fev *r, const fev *a) {
  fev_sub_loose(r, &FEV_ZERO, a);
}

/* r = a * b - c * d, with one reduction. b and d are tight. */
PV_INLINE void fev_mul_sub_mul(fev *r, const fev *a, const fev *b, const fev *c, const fev *d) {
  fev negated;
  fev_negate_factor(&negated, d);
  fev_mul_add_mul(r, a, b, c, &negated);
}

/* r = a^2 - b - c. */
FEV_MULTIPLIES void fev_sqr_sub_both(fev *r, const fev *a, const fev *b, const fev *c) {
  fev product;
  fev_square(&product, a);
  fev_finish_plus(r, &product, -1, b, -1, c);
}

#endif
