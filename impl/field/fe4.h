/* Elements of GF(2^255 - 19), one a lane: the linear operations. An element has nine limbs of radix
 * 2^29, or five of radix 2^51 where the multiplier reads more than 32 bits. Where it reads 53,
 * those five are doubles, and fe4.doubles.h has their sums and carries.
 *
 * Limbs may exceed their radix, up to one of two bounds, which fe4_mul.*.h give. Loose
 * is the most that a product allows, and carried is what it leaves. A carried element is also
 * loose. No result may overlap an operand, unless the function says so. */
#ifndef PROVEC_FIELD_FE4_H
#define PROVEC_FIELD_FE4_H

#include "base/vec.h"

enum {
  LIMB_BITS = PV_MULTIPLIER == 32 ? 29 : 51,
  TOP = 254 / LIMB_BITS,
  LIMBS = TOP + 1,
  TOP_BITS = 255 - TOP * LIMB_BITS
};

typedef struct {
  vec limb[LIMBS];
} fe4;

#define LIMB_MASK VEC_SPLAT((1ull << LIMB_BITS) - 1)
#define TOP_MASK VEC_SPLAT((1ull << TOP_BITS) - 1)
#define WRAP VEC_SPLAT(19) /* 2^255 mod p */

/* A limb that stands for 1. */
#define LIMB_ONE (PV_MULTIPLIER == 53 ? UINT64_C(1023) << 52 : 1)

/* Limb i of 4p, spelt so that it exceeds limb i of any carried element. */
PV_INLINE vec fe4_bias(int i) {
  return i == 0     ? VEC_SPLAT((2ull << LIMB_BITS) - 4 * 19)
         : i == TOP ? VEC_SPLAT((4ull << TOP_BITS) - 2)
                    : VEC_SPLAT((2ull << LIMB_BITS) - 2);
}

/* Moves what limb i holds above its radix into limb i + 1. */
PV_INLINE void fe4_carry_limb(fe4 *r, int i) {
  r->limb[i + 1] += r->limb[i] >> LIMB_BITS;
  r->limb[i] &= LIMB_MASK;
}

#if PV_MULTIPLIER != 53

/* r = a, carried, with all limbs at once and no chain. In radix 2^29, a has limbs below 2^48, and
 * limb 8 below 2^42.7. r may be a. */
PV_INLINE void fe4_carry(fe4 *r, const fe4 *a) {
  vec carry = vec_mul32(a->limb[TOP] >> TOP_BITS, WRAP);
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++) {
    vec limb = a->limb[i];
    r->limb[i] = (limb & (i == TOP ? TOP_MASK : LIMB_MASK)) + carry;
    carry = limb >> LIMB_BITS;
  }
}

/* Makes a limb-wise sum or biased difference of carried elements loose. */
PV_INLINE void fe4_loosen(fe4 *r) {
#if PV_MULTIPLIER == 32
  fe4_carry_limb(r, 7);
#elif PV_MULTIPLIER == 52
  fe4_carry(r, r);
#else
  (void)r;
#endif
}

/* r = a + b. Carried operands, loose result. */
PV_INLINE void fe4_add(fe4 *r, const fe4 *a, const fe4 *b) {
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++)
    r->limb[i] = a->limb[i] + b->limb[i];
  fe4_loosen(r);
}

/* r = a - b. Carried operands, loose result. */
PV_INLINE void fe4_sub(fe4 *r, const fe4 *a, const fe4 *b) {
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++)
    r->limb[i] = a->limb[i] + fe4_bias(i) - b->limb[i];
  fe4_loosen(r);
}

#endif

/* r = a in the lanes where *bits is odd, and b in the others. */
PV_INLINE void fe4_select(fe4 *r, const vec *bits, const fe4 *a, const fe4 *b) {
  vec mask = vec_mask(*bits & VEC_SPLAT(1));
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++)
    r->limb[i] = vec_select(mask, a->limb[i], b->limb[i]);
}

#endif
