/* Four elements of GF(2^255 - 19), one a lane, in nine limbs of radix 2^29: the linear operations.
 *
 * Limbs may exceed their radix, up to one of two bounds (proofs/x25519/Fe4.cry):
 *
 *             limb 0            limbs 1 to 6      limb 7          limb 8
 *   carried   2^29 + 2^24       2^29 + 2^20       2^29 + 2^20     2^23 + 2^20
 *   loose     3 * 2^29 + 2^24   3 * 2^29 + 2^20   2^29 + 2^20     2^25 + 2^24
 *
 * A carried element is also loose. Loose is the most that a product allows: its column 7 is the
 * only one with eight full-size terms, so limb 7 alone has to be small. No result may overlap an
 * operand, unless the function says so. */
#ifndef PROVEC_X25519_FE4_H
#define PROVEC_X25519_FE4_H

#include "core/vec.h"

enum { LIMBS = 9, LIMB_BITS = 29, TOP = LIMBS - 1, TOP_BITS = 255 - TOP * LIMB_BITS };

typedef struct {
  vec limb[LIMBS];
} fe4;

#define LIMB_MASK VEC_SPLAT((1u << LIMB_BITS) - 1)
#define TOP_MASK VEC_SPLAT((1u << TOP_BITS) - 1)
#define WRAP VEC_SPLAT(19) /* 2^255 mod p */

/* Limb i of 4p, spelt so that it exceeds limb i of any carried element. */
PV_INLINE vec fe4_bias(int i) {
  return i == 0     ? VEC_SPLAT((2u << LIMB_BITS) - 4 * 19)
         : i == TOP ? VEC_SPLAT((4u << TOP_BITS) - 2)
                    : VEC_SPLAT((2u << LIMB_BITS) - 2);
}

/* Moves what limb i holds above its radix into limb i + 1. */
PV_INLINE void fe4_carry_limb(fe4 *r, int i) {
  r->limb[i + 1] += r->limb[i] >> LIMB_BITS;
  r->limb[i] &= LIMB_MASK;
}

/* r = a, carried, with all limbs at once and no chain. a has limbs below 2^48, and limb 8 below
 * 2^42.7. */
PV_INLINE void fe4_carry(fe4 *r, const fe4 *a) {
  r->limb[0] = (a->limb[0] & LIMB_MASK) + vec_mul32(a->limb[TOP] >> TOP_BITS, WRAP);
  PV_UNROLL
  for (int i = 1; i < LIMBS; i++)
    r->limb[i] = (a->limb[i] & (i == TOP ? TOP_MASK : LIMB_MASK)) + (a->limb[i - 1] >> LIMB_BITS);
}

/* r = a + b. Carried operands, loose result. */
PV_INLINE void fe4_add(fe4 *r, const fe4 *a, const fe4 *b) {
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++)
    r->limb[i] = a->limb[i] + b->limb[i];
  fe4_carry_limb(r, 7);
}

/* r = a - b. Carried operands, loose result. */
PV_INLINE void fe4_sub(fe4 *r, const fe4 *a, const fe4 *b) {
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++)
    r->limb[i] = a->limb[i] + fe4_bias(i) - b->limb[i];
  fe4_carry_limb(r, 7);
}

/* r = a + 121665 * b, where 121665 is (A - 2) / 4 for Curve25519. Loose operands, carried result.
 */
PV_INLINE void fe4_add_a24_times(fe4 *r, const fe4 *a, const fe4 *b) {
  fe4 sum;
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++)
    sum.limb[i] = a->limb[i] + vec_mul32(b->limb[i], VEC_SPLAT(121665));
  fe4_carry(r, &sum);
}

/* r = a in the lanes where *bits is odd, and b in the others. */
PV_INLINE void fe4_select(fe4 *r, const vec *bits, const fe4 *a, const fe4 *b) {
  vec mask = -(*bits & VEC_SPLAT(1));
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++)
    r->limb[i] = vec_select(mask, a->limb[i], b->limb[i]);
}

#endif
