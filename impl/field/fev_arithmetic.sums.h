/* Sums of elements before they are carried. Their limbs are within neither bound. */
#ifndef PROVEC_FIELD_FEV_ARITHMETIC_SUMS_H
#define PROVEC_FIELD_FEV_ARITHMETIC_SUMS_H

#include "field/fev.h"

/* sum + times * x, by shifts, for a constant `times` between -31 and 31. */
PV_INLINE vec fev_add_times(vec sum, int times, vec x) {
  int size = times < 0 ? -times : times;
  PV_UNROLL
  for (uint64_t bit = 0; bit < 5; bit++)
    if ((size >> bit) & 1)
      sum = times < 0 ? sum - (x << vec_splat(bit)) : sum + (x << vec_splat(bit));
  return sum;
}

/* sum = FEV_BIAS + i * a + j * b + k * c, for constants. */
PV_INLINE void fev_sum(fev *sum, int i, const fev *a, int j, const fev *b, int k, const fev *c) {
  PV_UNROLL
  for (int n = 0; n < FEV_LIMBS; n++) {
    vec limb = fev_add_times(FEV_BIAS.limb[n], i, a->limb[n]);
    sum->limb[n] = fev_add_times(fev_add_times(limb, j, b->limb[n]), k, c->limb[n]);
  }
}

/* Takes p from a sum once for each 2^256 in its top limb. FEV_BIAS keeps its limbs positive. */
PV_INLINE void fev_fold(fev *sum) {
  vec above = sum->limb[FEV_TOP] >> FEV_TOP_BITS;
  sum->limb[FEV_TOP] &= FEV_TOP_MASK;
  PV_UNROLL
  for (int i = 0; i < 4; i++) {
    fev_power term = FEV_GAP_TERMS[i];
    vec *limb = &sum->limb[term.exponent / FEV_LIMB_BITS];
    vec part = above << vec_splat((uint64_t)(term.exponent % FEV_LIMB_BITS));
    *limb = term.sign < 0 ? *limb - part : *limb + part;
  }
}

#endif
