/* Products of fe4 elements in nine limbs of radix 2^29. Loose operands, carried result:
 *
 *             limb 0            limbs 1 to 6      limb 7          limb 8
 *   carried   2^29 + 2^24       2^29 + 2^20       2^29 + 2^20     2^23 + 2^20
 *   loose     3 * 2^29 + 2^24   3 * 2^29 + 2^20   2^29 + 2^20     2^25 + 2^24
 *
 * Column 7 is the only one with eight full-size terms, so limb 7 alone has to be small. */
#ifndef PROVEC_FIELD_FE4_MUL_9X29_H
#define PROVEC_FIELD_FE4_MUL_9X29_H

#include <stdbool.h>

#include "field/fe4.h"

#if PV_MULTIPLIER == 32

#define FOLD_LOW VEC_SPLAT(19 << 6)  /* 2^261 mod p */
#define FOLD_HIGH VEC_SPLAT(19 << 9) /* 2^261 * 2^32 / 2^29 mod p */

enum { COLUMNS = 2 * LIMBS - 1 };

/* The columns of the product of a and b. For a square, b is a doubled, and each pair is taken once.
 * Rows run from the top limb down, because limb 0 is the last that an earlier product finishes. */
PV_INLINE void fe4_columns(vec column[COLUMNS], const fe4 *a, const fe4 *b, bool square) {
  PV_UNROLL
  for (int k = 0; k < COLUMNS; k++)
    column[k] = VEC_SPLAT(0);
  PV_UNROLL
  for (int i = TOP; i >= 0; i--) {
    PV_UNROLL
    for (int j = TOP; j >= 0; j--) {
      if (!square || i < j)
        column[i + j] += vec_mul32(a->limb[i], b->limb[j]);
      else if (i == j)
        column[i + j] += vec_mul32(a->limb[i], a->limb[i]);
    }
  }
}

/* The two 32-bit halves of column 9 + i fold into limbs i and i + 1, which spares the upper columns
 * a carry chain. Column 8 is cut first, so that what finally wraps around into limb 0 is small. The
 * carry is the last term of each sum, which keeps its chain short. */
PV_INLINE void fe4_product(fe4 *r, const fe4 *a, const fe4 *b, bool square) {
  vec column[COLUMNS];
  fe4_columns(column, a, b, square);
  vec middle = column[TOP], carry = VEC_SPLAT(0), high = VEC_SPLAT(0);
  PV_UNROLL
  for (int i = 0; i < TOP; i++) {
    vec upper = column[LIMBS + i];
    if (i == 0)
      upper += middle >> LIMB_BITS;
    vec sum = column[i] + high + vec_mul32(upper, FOLD_LOW) + carry;
    r->limb[i] = sum & LIMB_MASK;
    carry = sum >> LIMB_BITS;
    high = vec_mul32(upper >> 32, FOLD_HIGH);
  }
  vec top = (middle & LIMB_MASK) + high + carry;
  r->limb[TOP] = top & TOP_MASK;
  r->limb[0] += vec_mul32(top >> TOP_BITS, WRAP);
}

/* r = a * b. */
PV_PRODUCT void fe4_mul(fe4 *r, const fe4 *a, const fe4 *b) {
  fe4_product(r, a, b, false);
}

/* r = a^2. */
PV_PRODUCT void fe4_sqr(fe4 *r, const fe4 *a) {
  fe4 held, doubled;
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++) {
    held.limb[i] = a->limb[i];
    doubled.limb[i] = a->limb[i] + a->limb[i];
  }
  fe4_product(r, &held, &doubled, true);
}

/* r = a + 121665 * b, where 121665 is (A - 2) / 4 for Curve25519. */
PV_INLINE void fe4_add_a24_times(fe4 *r, const fe4 *a, const fe4 *b) {
  fe4 sum;
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++)
    sum.limb[i] = a->limb[i] + vec_mul32(b->limb[i], VEC_SPLAT(121665));
  fe4_carry(r, &sum);
}

#endif
#endif
