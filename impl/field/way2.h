/* Two elements of GF(2^255 - 19) side by side, in radix 2^25.5 (Faz-Hernandez and Lopez, "Fast
 * Implementation of Curve25519 Using AVX2"). Lanes are laid out as in fe2.h, but limb i has the
 * weight 2^ceil(25.5 i): even limbs are 26 bits wide and odd limbs 25 (proofs/field/Way2.cry).
 *
 *   reduced   each limb is at most twice its radix, plus 2^18
 *   wide      each limb is at most five times its radix, plus 2^18
 *
 * A reduced pair is also wide. No result may overlap an operand. Eight lanes hold two such pairs.
 */
#ifndef PROVEC_FIELD_WAY2_H
#define PROVEC_FIELD_WAY2_H

#include <stdbool.h>
#include <stddef.h>

#include "field/fe2.h"
#include "field/fe4.h"

/* One constant for the even limb of each side, and one for the odd limb. */
#define BY_PARITY(even, odd) VEC_QUAD(even, odd, even, odd)
#define MASK_26 ((1u << 26) - 1)
#define MASK_25 ((1u << 25) - 1)

/* Limbs 2i and 2i + 1 of 3p, which exceed those of any reduced element. Those of 2p do not. */
PV_INLINE vec way2_bias(int i) {
  return i == 0 ? BY_PARITY(3 * (MASK_26 - 18), 3 * MASK_25) : BY_PARITY(3 * MASK_26, 3 * MASK_25);
}

/* r = a - b. Reduced operands, wide result. */
PV_INLINE void way2_sub(fe2 *r, const fe2 *a, const fe2 *b) {
  PV_UNROLL
  for (int i = 0; i < FE2_PAIRS; i++)
    r->pair[i] = a->pair[i] + way2_bias(i) - b->pair[i];
}

/* r = (a0 + a1, a0 - a1). Reduced operand, wide result. */
PV_INLINE void way2_hadamard(fe2 *r, const fe2 *a) {
  PV_UNROLL
  for (int i = 0; i < FE2_PAIRS; i++) {
    vec pair = a->pair[i];
    r->pair[i] = vec_swap_halves(pair) + VEC_SHUFFLE(pair, way2_bias(i) - pair, 0, 1, 6, 7);
  }
}

/* Too wide for vec_mul32. */
PV_INLINE vec way2_times_19(vec a) {
  return (a << 4) + (a << 1) + a;
}

/* r = a, reduced, for any limbs. Each is cut in three, and the upper parts move up one and two
 * limbs, all at once. */
PV_INLINE void way2_reduce(fe2 *r, const fe2 *a) {
  vec top = a->pair[FE2_PAIRS - 1] >> BY_PARITY(51, 25);
  vec wrapped = way2_times_19(vec_even_lanes(top) + vec_odd_lanes(top));
  vec high = VEC_SHUFFLE(wrapped & VEC_SPLAT(MASK_26), wrapped >> 26, 0, 5, 2, 7);
  vec below = VEC_SPLAT(0);
  PV_UNROLL
  for (int i = 0; i < FE2_PAIRS; i++) {
    vec pair = a->pair[i];
    vec middle = (pair >> BY_PARITY(26, 25)) & BY_PARITY(MASK_25, MASK_26);
    r->pair[i] =
        (pair & BY_PARITY(MASK_26, MASK_25)) + VEC_SHUFFLE(below, middle, 1, 4, 3, 6) + high;
    below = middle;
    high = pair >> 51;
  }
}

/* Limb i of each side, in both of its lanes. */
PV_INLINE vec way2_limb(const fe2 *a, int i) {
  return i % 2 == 0 ? vec_even_lanes(a->pair[i / 2]) : vec_odd_lanes(a->pair[i / 2]);
}

/* Limbs j and j + 1 of each side, where limb 0 follows limb 9. An odd limb j is doubled: it meets
 * only odd limbs, and two odd limbs together weigh twice their column. */
PV_INLINE vec way2_window(const fe2 *a, int j) {
  vec pair = a->pair[j / 2], next = a->pair[(j / 2 + 1) % FE2_PAIRS];
  return j % 2 == 0 ? pair : VEC_SHUFFLE(pair + pair, next, 1, 4, 3, 6);
}

/* Columns 2k and 2k + 1 of a * b. For a square, each pair of limbs is taken once and doubled. */
PV_INLINE vec way2_columns(const fe2 *a, const fe2 *b, bool square, int k) {
  vec zero = VEC_SPLAT(0), sum = zero;
  PV_UNROLL
  for (int i = 0; i < FE2_LIMBS; i++) {
    int j = 2 * k - i;
    if (j < (square ? i : -1) || j >= FE2_LIMBS)
      continue;
    vec limb = way2_limb(a, i);
    if (square)
      limb += i == j ? VEC_SHUFFLE(zero, limb, 0, 5, 2, 7) : limb;
    vec product = vec_mul32(limb, way2_window(b, (j + FE2_LIMBS) % FE2_LIMBS));
    if (j == -1) /* the last window serves two pairs of columns, one with each lane */
      product = VEC_SHUFFLE(zero, product, 0, 5, 2, 7);
    if (j == FE2_LIMBS - 1)
      product = VEC_SHUFFLE(product, zero, 0, 5, 2, 7);
    sum += product;
  }
  return sum;
}

PV_INLINE void way2_product(fe2 *r, const fe2 *a, const fe2 *b, bool square) {
  fe2 folded;
  PV_UNROLL
  for (int k = 0; k < FE2_PAIRS; k++)
    folded.pair[k] =
        way2_columns(a, b, square, k) + way2_times_19(way2_columns(a, b, square, k + FE2_PAIRS));
  way2_reduce(r, &folded);
}

/* r = a * b. Wide operands, reduced result. */
PV_PRODUCT void way2_mul(fe2 *r, const fe2 *a, const fe2 *b) {
  way2_product(r, a, b, false);
}

/* r = a^2. Wide operand, reduced result. */
PV_PRODUCT void way2_sqr(fe2 *r, const fe2 *a) {
  way2_product(r, a, a, true);
}

/* r = (121666 * a0, 121665 * a1), where the factors are (A + 2) / 4 and (A - 2) / 4 for Curve25519.
 * Wide operand, reduced result. */
PV_INLINE void way2_scale(fe2 *r, const fe2 *a) {
  fe2 scaled;
  PV_UNROLL
  for (int i = 0; i < FE2_PAIRS; i++)
    scaled.pair[i] = vec_mul32(a->pair[i], (vec){121666, 121666, 121665, 121665});
  way2_reduce(r, &scaled);
}

static int way2_weight(int i) {
  return (51 * i + 1) / 2;
}

/* r = (a0, a2), reduced, from a carried fe4. Each limb moves to the nearest weight below its own.
 */
static void way2_from_fe4(fe2 *r, const fe4 *a) {
  vec limbs[FE2_LIMBS] = {VEC_SPLAT(0)};
  for (int i = 0; i < LIMBS; i++) {
    int j = 2 * LIMB_BITS * i / 51;
    limbs[j] = vec_mul32(a->limb[i], vec_splat(1u << (LIMB_BITS * i - way2_weight(j))));
  }
  fe2 moved;
  for (size_t i = 0; i < FE2_PAIRS; i++)
    moved.pair[i] = VEC_SHUFFLE(limbs[2 * i], limbs[2 * i + 1], 0, 4, 2, 6);
  way2_reduce(r, &moved);
}

/* r = (a0, a1, a0, a1), carried, from a reduced pair. Limbs move likewise. */
static void way2_to_fe4(fe4 *r, const fe2 *a) {
  fe4 moved = {{VEC_SPLAT(0)}};
  for (int i = 0; i < FE2_LIMBS; i++) {
    vec limb = way2_limb(a, i), factor = vec_splat(1u << way2_weight(i) % LIMB_BITS);
    moved.limb[way2_weight(i) / LIMB_BITS] +=
        vec_mul32(VEC_SHUFFLE(limb, limb, 0, 2, 0, 2), factor);
  }
  for (int i = 0; i < TOP; i++)
    fe4_carry_limb(&moved, i);
  fe4_carry(r, &moved);
}

#endif
