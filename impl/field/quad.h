/* The four field elements of the 4-way ladder, and the moves between them. The width of a vector
 * decides the layout:
 *
 *   4 lanes   "4x1": an fe4, with one element in each lane
 *   8 lanes   "4x2": the field of way2.h, with one element in each pair of lanes
 *
 * Either has two bounds, here called carried and loose, as in fe4.h. */
#ifndef PROVEC_FIELD_QUAD_H
#define PROVEC_FIELD_QUAD_H

#include <string.h>

#include "base/vec_moves.h"
#include "field/divide.h"
#include "field/fe4_bytes.h"
#include "field/fe4_mul.h"

/* Writes lane 0 over lane 1, or 0 if lane 1 is 0. *point is carried. */
PV_NOINLINE void way4_output(uint8_t out[FE_BYTES], const fe4 *point) {
  uint8_t bytes[LANES * FE_BYTES];
  fe4_to_bytes(bytes, point);
  pv_x25519_divide(out, bytes, &bytes[FE_BYTES]);
}

#if PV_LANES == 4

typedef fe4 quad;
enum { QUAD_VECS = LIMBS };
#define QUAD_VEC(a, i) (a)->limb[i]

/* A constant for each element, and the elements that four constants name, as in VEC_SHUFFLE. */
#define QUAD_OF VEC_QUAD
#define QUAD_SHUFFLE VEC_SHUFFLE

#define quad_swap_neighbours vec_swap_neighbours
#define quad_swap_halves vec_swap_halves
#define quad_bias fe4_bias
#if PV_MULTIPLIER == 53
#define quad_loosen(r) (void)(r) /* sums and differences are loose as they are */
#else
#define quad_loosen fe4_loosen
#endif
#define quad_carry fe4_carry
#define quad_mul fe4_mul
#define quad_sqr fe4_sqr
#define quad_from_bytes fe4_from_bytes
#define quad_output way4_output

#else

#include "field/way2.h"

typedef fe2 quad;
enum { QUAD_VECS = FE2_PAIRS };
#define QUAD_VEC(a, i) (a)->pair[i]

#define QUAD_OF(a, b, c, d) ((vec){a, a, b, b, c, c, d, d})
#define QUAD_LANES(i) 2 * (i), 2 * (i) + 1
#define QUAD_SHUFFLE(a, b, i, j, k, l)                                                             \
  PV_SHUFFLE(a, b, QUAD_LANES(i), QUAD_LANES(j), QUAD_LANES(k), QUAD_LANES(l))

PV_INLINE vec quad_swap_neighbours(vec a) {
  return QUAD_SHUFFLE(a, a, 1, 0, 3, 2);
}

PV_INLINE vec quad_swap_halves(vec a) {
  return QUAD_SHUFFLE(a, a, 2, 3, 0, 1);
}

#define quad_bias way2_bias
#define quad_loosen(r) (void)(r) /* products take sums and differences as they are */
#define quad_carry way2_reduce
#define quad_mul way2_mul
#define quad_sqr way2_sqr

static void quad_from_bytes(quad *r, const uint8_t bytes[4 * FE_BYTES]) {
  uint8_t lanes[LANES * FE_BYTES] = {0};
  for (size_t i = 0; i < 4; i++)
    memcpy(lanes + 2 * i * FE_BYTES, bytes + i * FE_BYTES, FE_BYTES);
  fe4 spread;
  fe4_from_bytes(&spread, lanes);
  way2_from_fe4(r, &spread);
}

static void quad_output(uint8_t out[FE_BYTES], const quad *point) {
  fe4 spread;
  way2_to_fe4(&spread, point);
  way4_output(out, &spread);
}

#endif
#endif
