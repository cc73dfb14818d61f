/* Arithmetic modulo p on both sides of a pair at once. fe2.h has the layout and the limb bounds. */
#ifndef PROVEC_PAPERS_FE2_ARITHMETIC_H
#define PROVEC_PAPERS_FE2_ARITHMETIC_H

#include <stdbool.h>

#include "field/fe2.h"
#include "generated/fe2_constants.h"

/* The curve's b, the prime p, and 2^256 - p. */
static const fe2 FE2_CURVE_B = PV_CONSTANT(FE2_CURVE_B);
static const fe2 FE2_PRIME = PV_CONSTANT(FE2_PRIME);
static const fe2 FE2_GAP = PV_CONSTANT(FE2_GAP);

/* A multiple of p whose limbs are at least as large as any tight limb. */
static const fe2 FE2_BIAS = PV_CONSTANT(FE2_BIAS);

/* Row j is 2^(260 + 26j) mod p: what limb 10 + j of a product is worth. */
static const fe2 FE2_FOLD[10] = PV_CONSTANT(FE2_FOLD);

/* ---- Steps on single vectors ---- */

/* What stays of vector i of `count` when its carries leave: 26 bits a limb, and all the top limb.
 */
PV_INLINE vec pair_low(vec v, int i, int count) {
  return v & (i < count - 1 ? VEC_SPLAT(FE2_LIMB_MASK)
                            : (vec){FE2_LIMB_MASK, UINT64_MAX, FE2_LIMB_MASK, UINT64_MAX});
}

/* On each side, the odd limb of `below` and then the even limb of `above`. */
PV_INLINE vec pair_between(vec below, vec above) {
  return VEC_SHUFFLE(below, above, 1, 4, 3, 6);
}

/* t += factor * row, for a constant row. The optimiser drops the vectors of the row that are 0. */
PV_INLINE void pairs_add_row(vec t[FE2_PAIRS], vec factor, const fe2 *row) {
  PV_UNROLL
  for (int i = 0; i < FE2_PAIRS; i++)
    if (row->pair[i][0] | row->pair[i][1])
      t[i] += vec_mul32(factor, row->pair[i]);
}

/* Cuts each limb of `count` vectors into 26, 26 and 12 bits and adds up the parts of equal weight.
 * The top limb takes all that belongs at or above it. */
PV_INLINE void pairs_spread(vec *t, int count) {
  vec middle_below = VEC_SPLAT(0), high_below = VEC_SPLAT(0);
  PV_UNROLL
  for (int i = 0; i < count; i++) {
    vec middle = t[i] >> FE2_LIMB_BITS, high = middle >> FE2_LIMB_BITS;
    if (i < count - 1)
      middle &= VEC_SPLAT(FE2_LIMB_MASK);
    t[i] = pair_low(t[i], i, count) + pair_between(middle_below, middle) + high_below;
    middle_below = middle;
    high_below = high;
  }
}

/* ---- Sums and differences ---- */

/* r = a + b, loose. */
PV_INLINE void fe2_add_loose(fe2 *r, const fe2 *a, const fe2 *b) {
  PV_UNROLL
  for (int i = 0; i < FE2_PAIRS; i++)
    r->pair[i] = a->pair[i] + b->pair[i];
}

/* r = a - b, loose. */
PV_INLINE void fe2_sub_loose(fe2 *r, const fe2 *a, const fe2 *b) {
  PV_UNROLL
  for (int i = 0; i < FE2_PAIRS; i++)
    r->pair[i] = a->pair[i] + (FE2_BIAS.pair[i] - b->pair[i]);
}

/* r = a. The input may be loose, or what fe2_sub_both makes. */
PV_INLINE void fe2_carry(fe2 *r, const fe2 *a) {
  vec t[FE2_PAIRS];
  PV_UNROLL
  for (int i = 0; i < FE2_PAIRS; i++)
    t[i] = a->pair[i];
  vec excess = vec_odd_lanes(t[4] >> FE2_LIMB_BITS);
  t[4] &= (vec){UINT64_MAX, FE2_LIMB_MASK, UINT64_MAX, FE2_LIMB_MASK};
  pairs_add_row(t, excess, &FE2_FOLD[0]);

  vec carry_below = VEC_SPLAT(0);
  PV_UNROLL
  for (int i = 0; i < FE2_PAIRS; i++) {
    vec carry = t[i] >> FE2_LIMB_BITS;
    r->pair[i] = pair_low(t[i], i, FE2_PAIRS) + pair_between(carry_below, carry);
    carry_below = carry;
  }
}

/* r = a + b. */
PV_INLINE void fe2_add(fe2 *r, const fe2 *a, const fe2 *b) {
  fe2 sum;
  fe2_add_loose(&sum, a, b);
  fe2_carry(r, &sum);
}

/* r = a - b. */
PV_INLINE void fe2_sub(fe2 *r, const fe2 *a, const fe2 *b) {
  fe2 difference;
  fe2_sub_loose(&difference, a, b);
  fe2_carry(r, &difference);
}

/* r = a - b - c. */
PV_INLINE void fe2_sub_both(fe2 *r, const fe2 *a, const fe2 *b, const fe2 *c) {
  fe2 once, twice;
  fe2_sub_loose(&once, a, b);
  fe2_sub_loose(&twice, &once, c);
  fe2_carry(r, &twice);
}

/* r = -a. */
PV_INLINE void fe2_neg(fe2 *r, const fe2 *a) {
  fe2_sub(r, &FE2_ZERO, a);
}

/* r = a / 2: p is added to an odd side, and each limb hands its lowest bit to the limb below. */
PV_INLINE void fe2_half(fe2 *r, const fe2 *a) {
  vec t[FE2_PAIRS];
  PV_UNROLL
  for (int i = 0; i < FE2_PAIRS; i++)
    t[i] = a->pair[i];
  pairs_add_row(t, vec_even_lanes(t[0] & VEC_SPLAT(1)), &FE2_PRIME);

  vec bit_above = VEC_SPLAT(0);
  PV_UNROLL
  for (int i = FE2_PAIRS - 1; i >= 0; i--) {
    vec bit = vec_mul32(t[i] & VEC_SPLAT(1), VEC_SPLAT(1 << (FE2_LIMB_BITS - 1)));
    r->pair[i] = (t[i] >> 1) + pair_between(bit, bit_above);
    bit_above = bit;
  }
}

/* ---- Products ---- */

/* r = the 19 columns of a product of loose pairs, as ten vectors whose last limb is 0. */
PV_INLINE void fe2_reduce(fe2 *r, vec t[2 * FE2_PAIRS]) {
  /* Limbs 8 to 19 shrink to 32 bits, so that those from 10 up can be multiplied by their rows. */
  pairs_spread(t + 4, 6);
  PV_UNROLL
  for (int i = 0; i < FE2_PAIRS; i++) {
    pairs_add_row(t, vec_even_lanes(t[FE2_PAIRS + i]), &FE2_FOLD[2 * i]);
    pairs_add_row(t, vec_odd_lanes(t[FE2_PAIRS + i]), &FE2_FOLD[2 * i + 1]);
  }

  /* What limbs 8 and 9 hold from 2^260 up is folded once more. */
  const uint64_t two_limbs = (UINT64_C(1) << (2 * FE2_LIMB_BITS)) - 1;
  vec excess = t[4] >> (vec){2 * FE2_LIMB_BITS, FE2_LIMB_BITS, 2 * FE2_LIMB_BITS, FE2_LIMB_BITS};
  t[4] &= (vec){two_limbs, FE2_LIMB_MASK, two_limbs, FE2_LIMB_MASK};
  pairs_add_row(t, vec_even_lanes(excess) + vec_odd_lanes(excess), &FE2_FOLD[0]);

  pairs_spread(t, FE2_PAIRS);
  PV_UNROLL
  for (int i = 0; i < FE2_PAIRS; i++)
    r->pair[i] = t[i];
}

/* r = a * b. For a square, b is a, and each product of two different vectors is made once, doubled.
 *
 * An even limb times a vector lands on a vector of columns. An odd limb times a vector lands one
 * limb higher, so those products are summed apart and moved once. */
PV_INLINE void fe2_product(fe2 *r, const fe2 *a, const fe2 *b, bool square) {
  vec t[2 * FE2_PAIRS], odd_below = VEC_SPLAT(0);
  PV_UNROLL
  for (int k = 0; k < 2 * FE2_PAIRS; k++) {
    vec even = VEC_SPLAT(0), odd = VEC_SPLAT(0);
    PV_UNROLL
    for (int i = 0; i < FE2_PAIRS; i++)
      if (i <= (square ? k - i : k) && k - i < FE2_PAIRS) {
        vec other = square && i < k - i ? b->pair[k - i] + b->pair[k - i] : b->pair[k - i];
        even += vec_mul32(vec_even_lanes(a->pair[i]), other);
        odd += vec_mul32(vec_odd_lanes(a->pair[i]), other);
      }
    t[k] = even + pair_between(odd_below, odd);
    odd_below = odd;
  }
  fe2_reduce(r, t);
}

/* r = a * b and r = a^2. The inputs may be loose. */
PV_NOINLINE void fe2_mul(fe2 *r, const fe2 *a, const fe2 *b) {
  fe2_product(r, a, b, false);
}

PV_NOINLINE void fe2_sqr(fe2 *r, const fe2 *a) {
  fe2_product(r, a, a, true);
}

#endif
