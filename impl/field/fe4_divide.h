/* The division with which a batch ends: one inversion, whatever the number of lanes. */
#ifndef PROVEC_FIELD_FE4_DIVIDE_H
#define PROVEC_FIELD_FE4_DIVIDE_H

#include <string.h>

#include "base/secret.h"
#include "field/divide.h"
#include "field/fe4_bytes.h"
#include "field/fe4_mul.h"

/* The constant x, which is 0 or 1, in every lane. */
#define FE4_SMALL(x) ((const fe4){{VEC_SPLAT(LIMB_ONE * (x))}})

/* Lane l of r is lane l ^ distance of a. */
PV_INLINE void fe4_exchange(fe4 *r, const fe4 *a, int distance) {
  for (int i = 0; i < LIMBS; i++) {
    uint64_t lanes[LANES];
    PV_UNROLL
    for (int lane = 0; lane < LANES; lane++)
      lanes[lane] = VEC_AT(a->limb[i], lane ^ distance);
    r->limb[i] = vec_load(lanes);
  }
}

/* fe4_mul, always as a call, where a copy of its code would cost more. */
PV_NOINLINE void fe4_mul_shared(fe4 *r, const fe4 *a, const fe4 *b) {
  fe4_mul(r, a, b);
}

/* 1 in the lanes where a, which is carried, is 0 modulo p, and 0 in the others. */
static void fe4_is_zero(vec *bits, const fe4 *a) {
  uint8_t bytes[LANES * FE_BYTES];
  uint64_t lanes[LANES];
  fe4_to_bytes(bytes, a);
  for (size_t lane = 0; lane < LANES; lane++)
    lanes[lane] = bytes_are_zero(&bytes[lane * FE_BYTES], FE_BYTES);
  *bits = vec_load(lanes);
}

/* Every lane of r is the inverse of lane 0 of a. Both are carried. */
static void fe4_invert_first(fe4 *r, const fe4 *a) {
  static const uint8_t one[FE_BYTES] = {1};
  uint8_t bytes[LANES * FE_BYTES], inverse[FE_BYTES];
  fe4_to_bytes(bytes, a);
  pv_x25519_divide(inverse, one, bytes);
  for (size_t lane = 0; lane < LANES; lane++)
    memcpy(&bytes[lane * FE_BYTES], inverse, FE_BYTES);
  fe4_from_bytes(r, bytes);
}

/* Multiplies both x and z by the z of the lane at `distance`. Both stay carried. */
PV_INLINE void fe4_expand(fe4 *x, fe4 *z, int distance) {
  fe4 old_x = *x, old_z = *z, factor;
  fe4_exchange(&factor, z, distance);
  fe4_mul_shared(x, &old_x, &factor);
  fe4_mul_shared(z, &old_z, &factor);
}

/* A copy of the carried fractions x / z, with 0 / 1 in the lanes where z is 0. */
static void fe4_avoid_zero(fe4 *numerator, fe4 *denominator, const fe4 *x, const fe4 *z) {
  vec undefined;
  fe4_is_zero(&undefined, z);
  fe4_select(numerator, &undefined, &FE4_SMALL(0), x);
  fe4_select(denominator, &undefined, &FE4_SMALL(1), z);
}

/* r = x / z, or 0 where z is 0. All three are carried. The fractions are expanded until they share
 * one denominator, which no lane can make 0. */
static void fe4_divide(fe4 *r, const fe4 *x, const fe4 *z) {
  fe4 numerator, denominator, inverse;
  fe4_avoid_zero(&numerator, &denominator, x, z);
  PV_UNROLL
  for (int distance = 1; distance < LANES; distance *= 2)
    fe4_expand(&numerator, &denominator, distance);
  fe4_invert_first(&inverse, &denominator);
  fe4_mul_shared(r, &numerator, &inverse);
}

/* Writes x / z for each lane, or 0 where z is 0. x and z are carried. */
static void ladder_output(uint8_t bytes[LANES * FE_BYTES], const fe4 *x, const fe4 *z) {
  fe4 quotient;
  fe4_divide(&quotient, x, z);
  fe4_to_bytes(bytes, &quotient);
}

#endif
