/* Products of fe4 elements in five limbs of radix 2^51, on 52-bit multiply-add. Loose operands,
 * carried result:
 *
 *   carried   each limb is at most 2^51 + 2^16
 *   loose     each limb is below 2^52, which is all that the instructions read
 *
 * The instructions cut a product at bit 52, so its high half counts twice in the next column. In
 * return 2^255 lies on a limb boundary, and the upper columns fold down whole and uncarried. */
#ifndef PROVEC_FIELD_FE4_MUL_5X51_H
#define PROVEC_FIELD_FE4_MUL_5X51_H

#include <stdbool.h>

#include "base/vec_ifma.h"
#include "field/fe4.h"

#if PV_MULTIPLIER == 52

/* `start` plus the low or the high halves of the products of limbs i and k - i. With `once`, only
 * of those where i is the smaller. A batch has other products to overlap, so it saves an addition.
 * The 4-way ladder has none, so there the products do not wait for `start`. */
PV_INLINE vec fe4_halves(vec start, bool high, const fe4 *a, const fe4 *b, bool once, int k) {
  vec sum = LANES == 8 ? start : VEC_SPLAT(0);
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++)
    if (i <= k && k - i < LIMBS && (!once || i < k - i))
      sum = high ? vec_madd52_high(sum, a->limb[i], b->limb[k - i])
                 : vec_madd52_low(sum, a->limb[i], b->limb[k - i]);
  return LANES == 8 ? sum : start + sum;
}

/* Column k of a * b, plus 19 * upper. The one doubling that the high halves need also serves that
 * factor, as 19 = 2 * 9 + 1. */
PV_INLINE vec fe4_mul_column(const fe4 *a, const fe4 *b, int k, vec upper) {
  vec twofold = fe4_halves((upper << 3) + upper, true, a, b, false, k - 1);
  return fe4_halves(twofold + twofold + upper, false, a, b, false, k);
}

/* The same for a^2, with 19 = 4 * 4 + 2 + 1. A doubled limb would not fit a multiply-add, so the
 * sums are doubled instead. */
PV_INLINE vec fe4_sqr_column(const fe4 *a, int k, vec upper) {
  vec middle = a->limb[k / 2];
  vec fourfold = fe4_halves(upper << 2, true, a, a, true, k - 1);
  vec twofold = fe4_halves(fourfold + fourfold + upper, false, a, a, true, k);
  if (k % 2 == 0)
    return vec_madd52_low(twofold + twofold + upper, middle, middle);
  twofold = vec_madd52_high(twofold, middle, middle);
  return twofold + twofold + upper;
}

PV_INLINE void fe4_product(fe4 *r, const fe4 *a, const fe4 *b, bool square) {
  fe4 folded = {{VEC_SPLAT(0)}};
  PV_UNROLL
  for (int k = 2 * LIMBS - 1; k >= 0; k--) {
    vec *sum = &folded.limb[k % LIMBS];
    *sum = square ? fe4_sqr_column(a, k, *sum) : fe4_mul_column(a, b, k, *sum);
  }
  fe4_carry(r, &folded);
}

/* r = a * b. */
PV_INLINE void fe4_mul(fe4 *r, const fe4 *a, const fe4 *b) {
  fe4_product(r, a, b, false);
}

/* r = a^2. r may be a. */
PV_INLINE void fe4_sqr(fe4 *r, const fe4 *a) {
  fe4_product(r, a, a, true);
}

/* r = a + 121665 * b, where 121665 is (A - 2) / 4 for Curve25519. */
PV_INLINE void fe4_add_a24_times(fe4 *r, const fe4 *a, const fe4 *b) {
  const vec a24 = VEC_SPLAT(121665);
  vec top = vec_madd52_high(VEC_SPLAT(0), b->limb[TOP], a24);
  vec high = vec_mul32(top, WRAP);
  fe4 sum;
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++) {
    sum.limb[i] = vec_madd52_low(a->limb[i], b->limb[i], a24) + high + high;
    if (i < TOP)
      high = vec_madd52_high(VEC_SPLAT(0), b->limb[i], a24);
  }
  fe4_carry(r, &sum);
}

#endif
#endif
