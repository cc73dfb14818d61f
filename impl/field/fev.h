/* Field elements side by side, one a lane: the type, the constants, and the moves.
 *
 * Limbs stand for x * R modulo p, where x is the element and R = 2^(FEV_LIMBS * FEV_LIMB_BITS).
 * Each layout has two bounds on them, tight and loose, and a tight element is also loose. Bounds
 * and values are those of a lane: what one lane holds never affects another. Inputs may be the same
 * object, but the output must be none of them. */
#ifndef PROVEC_FIELD_FEV_H
#define PROVEC_FIELD_FEV_H

#include "base/vec_moves.h"
#include "generated/fev_constants.h"

#if PV_MULTIPLIER != 32
#define FEV_LIMBS 5
#define FEV_LIMB_BITS 52
#define FEV_CONSTANT(name) PV_CONSTANT(name##_5x52)
#else
#define FEV_LIMBS 9
#define FEV_LIMB_BITS 29
#define FEV_CONSTANT(name) PV_CONSTANT(name##_9x29)
#endif

/* The generated constants spell each limb with this. */
#if PV_LANES == 8
#define FEV_LIMB(x) {x, x, x, x, x, x, x, x}
#else
#define FEV_LIMB(x) {x, x, x, x}
#endif

enum { FEV_TOP = FEV_LIMBS - 1, FEV_TOP_BITS = 256 - FEV_TOP * FEV_LIMB_BITS };

#define FEV_LIMB_MASK VEC_SPLAT((UINT64_C(1) << FEV_LIMB_BITS) - 1)
#define FEV_TOP_MASK VEC_SPLAT((UINT64_C(1) << FEV_TOP_BITS) - 1)

typedef struct {
  vec limb[FEV_LIMBS];
} fev;

/* sign * 2^exponent. */
typedef struct {
  int exponent, sign;
} fev_power;

/* The elements 0, 1, R and the curve's b. */
static const fev FEV_ZERO = {{{0}}};
static const fev FEV_ONE = FEV_CONSTANT(FEV_ONE);
static const fev FEV_R = FEV_CONSTANT(FEV_R);
static const fev FEV_CURVE_B = FEV_CONSTANT(FEV_CURVE_B);

/* 2^256 - p: its limbs, and as a sum of signed powers of two. */
static const fev FEV_GAP = FEV_CONSTANT(FEV_GAP);
static const fev_power FEV_GAP_TERMS[4] = FEV_CONSTANT(FEV_GAP_TERMS);

/* A multiple of p that covers 16 loose elements and a fold. */
static const fev FEV_BIAS = FEV_CONSTANT(FEV_BIAS);

/* A multiple of p that no tight limb exceeds. */
static const fev FEV_TIGHT_BIAS = FEV_CONSTANT(FEV_TIGHT_BIAS);

/* p + 1, as a signed digit for each limb. */
static const int64_t FEV_DIGITS[FEV_LIMBS] = FEV_CONSTANT(FEV_DIGITS);

PV_INLINE uint64_t fev_digit_size(int i) {
  return (uint64_t)(FEV_DIGITS[i] < 0 ? -FEV_DIGITS[i] : FEV_DIGITS[i]);
}

/* What a product adds to its low columns on account of a negative digit, or 0. Unless it is 0 it is
 * volatile, or GCC would build each limb from an immediate, in three instructions. */
static const FEV_CONSTANT(FEV_COLUMN_BIAS_TYPE) FEV_COLUMN_BIAS = FEV_CONSTANT(FEV_COLUMN_BIAS);

/* r = a. Compilers copy a struct in narrower pieces, which stalls the vector loads that follow. */
PV_INLINE void fev_copy(fev *r, const fev *a) {
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++)
    r->limb[i] = a->limb[i];
}

/* r = a in the lanes where *mask is all ones, and b in those where it is 0. */
PV_INLINE void fev_select(fev *r, const vec *mask, const fev *a, const fev *b) {
  vec chosen = *mask;
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++)
    r->limb[i] = vec_select(chosen, a->limb[i], b->limb[i]);
}

/* Moves what limb i holds above its radix into limb i + 1. */
PV_INLINE void fev_carry_limb(fev *r, int i) {
  r->limb[i + 1] += r->limb[i] >> FEV_LIMB_BITS;
  r->limb[i] &= FEV_LIMB_MASK;
}

/* Brings every limb but the top one below its radix. */
PV_INLINE void fev_carry_chain(fev *r) {
  PV_UNROLL
  for (int i = 0; i < FEV_TOP; i++)
    fev_carry_limb(r, i);
}

#endif
