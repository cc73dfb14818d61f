/* The part of field/fev_arithmetic.h that is particular to five limbs of radix 2^52.
 *
 * A multiply-add reads only 52 bits of a limb, so every result is carried in full, and limbs 0 to 3
 * are below 2^52. The bounds differ in limb 4:
 *
 *   tight   2^49 - 2^17 - 4, which is just below 2p
 *   loose   2^50 - 2^18, which is about 4p
 *
 * Loose is the most that a product allows: (4p)^2 / R + p is below 2p by about 2^224. */
#ifndef PROVEC_FIELD_FEV_ARITHMETIC_5X52_H
#define PROVEC_FIELD_FEV_ARITHMETIC_5X52_H

#include "field/fev_arithmetic.sums.h"
#include "field/fev_product.ifma.h"
#include "field/fev_product.scalar.h"

#if PV_MULTIPLIER != 32

/* r = a folded sum, tight. */
PV_INLINE void fev_tighten(fev *r, const fev *sum) {
  fev_copy(r, sum);
  fev_carry_chain(r);
}

/* Makes a limb-wise sum or biased difference of tight elements loose. */
PV_INLINE void fev_loosen(fev *r) {
  fev_carry_chain(r);
}

#endif
#endif
