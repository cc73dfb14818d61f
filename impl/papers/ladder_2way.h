/* One X25519 operation, two field operations at a time (Faz-Hernandez and Lopez, "Fast
 * Implementation of Curve25519 Using AVX2"). A step is three products and two squares. Comments
 * give the two sides, with the names of RFC 7748, section 5. */
#ifndef PROVEC_PAPERS_LADDER_2WAY_H
#define PROVEC_PAPERS_LADDER_2WAY_H

#include "curve/ladder_4way.h"
#include "field/way2.h"

/* doubled is (x2, z2) and sum is (x3, z3), both reduced. Of swap, only bit 0 counts. */
typedef struct {
  fe2 doubled, sum;
  uint64_t swap;
} way2_state;

/* One step, on bit 0 of `bits`. *difference is (1, x1), reduced. The sum of the two points does not
 * depend on their order, so in place of a swap it is enough to select the one to double. */
PV_NOINLINE void way2_step(way2_state *restrict state, const fe2 *difference, uint64_t bits) {
  uint64_t swap = (state->swap ^ bits) & 1;
  state->swap = bits;

  fe2 ab, cd, left, right, cross, squares, scaled, ef;
  way2_hadamard(&ab, &state->doubled); /* (A, B) */
  way2_hadamard(&cd, &state->sum);     /* (C, D) */
  fe2_take10(&right, &cd, &cd);
  way2_mul(&cross, &ab, &right); /* (DA, CB) */
  fe2_select(&left, swap, &cd, &ab);
  way2_sqr(&squares, &left); /* (AA, BB) */

  way2_hadamard(&left, &cross);
  way2_scale(&scaled, &squares);
  way2_sqr(&cross, &left); /* ((DA + CB)^2, (DA - CB)^2) */
  fe2_take00(&left, &squares, &scaled);
  fe2_take11(&right, &squares, &scaled);
  way2_sub(&ef, &left, &right); /* (E, AA + a24 * E) */

  fe2_take00(&left, &squares, &ef);
  fe2_take11(&right, &squares, &ef);
  way2_mul(&state->doubled, &left, &right);
  way2_mul(&state->sum, &cross, difference);
}

/* The steps for the low `count` bits of `byte`, from the highest down. */
static void way2_steps(way2_state *state, const fe2 *difference, uint64_t byte, int count) {
  for (int i = count - 1; i >= 0; i--)
    way2_step(state, difference, byte >> i);
}

/* The ladder's start at the point u. */
static void way2_begin(way2_state *state, fe2 *difference, const uint8_t u[FE_BYTES]) {
  uint8_t lanes[LANES * FE_BYTES] = {1};
  memcpy(lanes + 64, u, FE_BYTES);
  fe4 given;
  fe4_from_bytes(&given, lanes);
  way2_from_fe4(difference, &given);
  fe2_take00(&state->doubled, &FE2_ONE, &FE2_ZERO);
  fe2_take10(&state->sum, difference, difference);
  state->swap = 0;
}

/* X25519 on one key and u-coordinate. Clamping clears bit 0, so no swap is left over. */
static void x25519_2way_kernel(uint8_t out[FE_BYTES], const uint8_t key[SCALAR_BYTES],
                               const uint8_t u[FE_BYTES]) {
  way2_state state;
  fe2 difference;
  way2_begin(&state, &difference, u);
  for (int i = SCALAR_BYTES - 1; i >= 0; i--)
    way2_steps(&state, &difference, clamped_byte(key, i), bits_in_byte(i));
  fe4 point;
  way2_to_fe4(&point, &state.doubled);
  way4_output(out, &point);
}

#endif
