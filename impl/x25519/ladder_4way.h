/* One X25519 operation across four lanes (Hisil, Egrice and Yassi, "Fast 4 way vectorized ladder
 * for the complete set of Montgomery curves"). A step is two products and a square. Comments give
 * the four lanes, with the names of RFC 7748, section 5. */
#ifndef PROVEC_X25519_LADDER_4WAY_H
#define PROVEC_X25519_LADDER_4WAY_H

#include <string.h>

#include "x25519/ladder.h"

/* points is (x2, z2, x3, z3), carried. All lanes of swap are 0, or all are 1. */
typedef struct {
  fe4 points;
  vec swap;
} way4_state;

/* r = (a0 + a1, a0 - a1, a2 + a3, a2 - a3). Carried operand, loose result. */
PV_INLINE void fe4_hadamard(fe4 *r, const fe4 *a) {
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++) {
    vec limb = a->limb[i], negated = fe4_bias(i) - limb;
    r->limb[i] = VEC_SHUFFLE(limb, limb, 1, 0, 3, 2) + VEC_SHUFFLE(limb, negated, 0, 5, 2, 7);
  }
  fe4_carry_limb(r, 7);
}

/* r = (s0 - s1, 2 * t0 + t1, t2, t3). Carried operands and result. */
PV_INLINE void way4_combine(fe4 *r, const fe4 *s, const fe4 *t) {
  fe4 sum;
  PV_UNROLL
  for (int i = 0; i < LIMBS; i++) {
    vec extra = VEC_SHUFFLE(fe4_bias(i) - s->limb[i], t->limb[i], 1, 4, 3, 6);
    sum.limb[i] =
        VEC_SHUFFLE(s->limb[i], t->limb[i], 0, 5, 6, 7) + vec_mul32(extra, (vec){1, 2, 0, 0});
  }
  fe4_carry(r, &sum);
}

/* r gets the lanes of a (0 to 3) and of b (4 to 7) that the four constants name. */
#define FE4_SHUFFLE(r, a, b, i, j, k, l)                                                           \
  PV_UNROLL                                                                                        \
  for (int i_ = 0; i_ < LIMBS; i_++)                                                               \
  (r)->limb[i_] = VEC_SHUFFLE((a)->limb[i_], (b)->limb[i_], i, j, k, l)

/* One step, on bit 0 of `bits`. *constants is (any, A, 1, x1), carried. */
static void way4_step(way4_state *state, const fe4 *constants, uint64_t bits) {
  vec bit = VEC_SPLAT(bits & 1), swap = state->swap ^ bit;
  state->swap = bit;

  fe4 h, swapped, left, right, m, g, s, t;
  fe4_hadamard(&h, &state->points);
  FE4_SHUFFLE(&swapped, &h, &h, 2, 3, 0, 1);
  fe4_select(&left, &swap, &swapped, &h);        /* (A, B, C, D) */
  FE4_SHUFFLE(&right, &left, &left, 0, 1, 1, 0); /* (A, B, B, A) */
  fe4_mul(&m, &left, &right);                    /* (AA, BB, CB, DA) */
  fe4_hadamard(&g, &m);                          /* (AA + BB, E, CB + DA, CB - DA) */
  fe4_sqr(&s, &g);
  FE4_SHUFFLE(&left, &g, &s, 0, 5, 6, 7);
  FE4_SHUFFLE(&right, &g, constants, 1, 5, 6, 7);
  fe4_mul(&t, &left, &right);           /* ((AA + BB) * E, A * E^2, x3, z3) */
  way4_combine(&state->points, &s, &t); /* (4 * x2, 4 * z2, x3, z3) */
}

/* The steps for the low `count` bits of `byte`, from the highest down. */
static void way4_steps(way4_state *state, const fe4 *constants, uint64_t byte, int count) {
  for (int i = count - 1; i >= 0; i--)
    way4_step(state, constants, byte >> i);
}

/* X25519 on one key and u-coordinate. Clamping clears bit 0, so no swap is left over. */
static void x25519_4way_kernel(uint8_t out[FE_BYTES], const uint8_t key[SCALAR_BYTES],
                               const uint8_t u[FE_BYTES]) {
  uint8_t lanes[LANES * FE_BYTES] = {0};
  fe4 constants, z;
  memcpy(lanes + 96, u, FE_BYTES);
  fe4_from_bytes(&constants, lanes); /* (0, 0, 0, x1) */

  way4_state state = {.swap = VEC_SPLAT(0)};
  FE4_SHUFFLE(&state.points, &constants, &constants, 0, 0, 3, 0);
  state.points.limb[0] += (vec){1, 0, 0, 1};
  constants.limb[0] += (vec){0, 486662, 1, 0};

  for (int i = SCALAR_BYTES - 1; i >= 0; i--)
    way4_steps(&state, &constants, clamped_byte(key, i), bits_in_byte(i));

  FE4_SHUFFLE(&z, &state.points, &state.points, 1, 1, 1, 1);
  ladder_output(lanes, &state.points, &z);
  memcpy(out, lanes, FE_BYTES);
}

#endif
