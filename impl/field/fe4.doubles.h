/* The linear operations on fe4 where PV_MULTIPLIER is 53. Each of the five limbs of radix 2^51 is a
 * whole number of either sign, held in a double, and so never subnormal. In size:
 *
 *   carried   each limb is at most 2^50 + 2^23
 *   loose     each limb is at most twice that, so a sum or a difference needs no carry
 *
 * From 2^k to 2^(k + 1), a double's bits count in steps of 2^(k - 52). So adding the middle of that
 * range both rounds a number to such a step and turns it into an integer. */
#ifndef PROVEC_FIELD_FE4_DOUBLES_H
#define PROVEC_FIELD_FE4_DOUBLES_H

#include "base/vec_fma.h"
#include "field/fe4.h"

#if PV_MULTIPLIER == 53

#define HALF_RADIX (UINT64_C(1) << (LIMB_BITS - 1))

/* Limb i of p, as an integer. */
PV_INLINE uint64_t fe4_prime_limb(int i) {
  return 2 * HALF_RADIX - (i == 0 ? 19 : 1);
}

/* r = a + b. Carried operands, loose result. */
PV_INLINE void fe4_add(fe4 *r, const fe4 *a, const fe4 *b) {
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++)
    r->limb[i] = vec_fadd(a->limb[i], b->limb[i]);
}

/* r = a - b. Carried operands, loose result. */
PV_INLINE void fe4_sub(fe4 *r, const fe4 *a, const fe4 *b) {
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++)
    r->limb[i] = vec_fsub(a->limb[i], b->limb[i]);
}

/* r = factor * a, carried, where each limb of that product is at most 2^68 in size. r may be a. */
PV_INLINE void fe4_scale(fe4 *r, const fe4 *a, vec factor) {
  const vec coarse = VEC_SPLAT(DOUBLE_MIDDLE(103)), fine = VEC_SPLAT(DOUBLE_MIDDLE(52));
  vec low[LIMBS], carry[LIMBS];
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++) {
    vec rounded = vec_fmadd(a->limb[i], factor, coarse);
    low[i] = vec_fmadd(a->limb[i], factor, vec_fsub(coarse, rounded));
    carry[i] = vec_fsub(rounded + (fine - coarse), fine);
  }
  r->limb[0] = vec_fmadd(carry[TOP], VEC_SPLAT(DOUBLE_OF(19, 4)), low[0]);
  PV_UNROLL
  for (int i = 1; i < LIMBS; i++)
    r->limb[i] = vec_fadd(carry[i - 1], low[i]);
}

/* r = a, carried, where each limb of a is at most 2^52 in size. r may be a. */
PV_INLINE void fe4_carry(fe4 *r, const fe4 *a) {
  fe4_scale(r, a, VEC_SPLAT(LIMB_ONE));
}

/* Carries integers below 2^62, each of which is a limb plus HALF_RADIX, and turns them into a
 * carried element. r may be sums. */
PV_INLINE void fe4_from_sums(fe4 *r, const fe4 *sums) {
  const vec exponent = VEC_SPLAT(DOUBLE_POWER(52));
  vec carry = vec_mul32(sums->limb[TOP] >> LIMB_BITS, WRAP);
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++) {
    vec sum = sums->limb[i];
    r->limb[i] = vec_fsub((sum & LIMB_MASK) + exponent + carry, exponent + VEC_SPLAT(HALF_RADIX));
    carry = sum >> LIMB_BITS;
  }
}

/* Turns integer limbs below the radix into a carried element. */
PV_INLINE void fe4_from_digits(fe4 *r) {
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++)
    r->limb[i] += VEC_SPLAT(HALF_RADIX);
  fe4_from_sums(r, r);
}

/* r = a + p, in integer limbs that are not negative. a is carried, so r is below 2p. */
PV_INLINE void fe4_to_digits(fe4 *r, const fe4 *a) {
  const vec fine = VEC_SPLAT(DOUBLE_MIDDLE(52));
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++)
    r->limb[i] = vec_fadd(a->limb[i], fine) - fine + vec_splat(fe4_prime_limb(i));
}

#endif
#endif
