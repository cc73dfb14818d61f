/* One ladder, four field operations at a time, on any Montgomery curve (Hisil, Egrice and Yassi,
 * "Fast 4 way vectorized ladder for the complete set of Montgomery curves"). A step is two products
 * and a square. Comments give the four elements, with the names of RFC 7748, section 5. */
#ifndef PROVEC_CURVE_LADDER_4WAY_H
#define PROVEC_CURVE_LADDER_4WAY_H

#include <string.h>

#include "curve/clamping.h"
#include "field/quad.h"

/* points is (x2, z2, x3, z3), carried. Of swap, only bit 0 counts. */
typedef struct {
  quad points;
  uint64_t swap;
} way4_state;

/* r = (a0 + a1, a0 - a1, a2 + a3, a2 - a3). Carried operand, loose result. */
PV_INLINE void way4_hadamard(quad *r, const quad *a) {
  PV_UNROLL
  for (int i = 0; i < QUAD_VECS; i++) {
    vec limb = QUAD_VEC(a, i);
#if PV_MULTIPLIER == 53
    const vec signs = QUAD_OF(LIMB_ONE, DOUBLE_MINUS | LIMB_ONE, LIMB_ONE, DOUBLE_MINUS | LIMB_ONE);
    QUAD_VEC(r, i) = vec_fmadd(limb, signs, quad_swap_neighbours(limb));
#else
    QUAD_VEC(r, i) =
        quad_swap_neighbours(limb) + QUAD_SHUFFLE(limb, quad_bias(i) - limb, 0, 5, 2, 7);
#endif
  }
  quad_loosen(r);
}

/* From h = (A, B, C, D), left = (A, B, C, D) and right = (A, B, B, A). If swap is odd, elements 0
 * and 1 of both are (C, D) instead: the sum of the two points does not depend on their order, so it
 * is enough to select the one to double. */
PV_INLINE void way4_first_operands(quad *left, quad *right, const quad *h, uint64_t swap) {
  vec mask = -(vec_splat(swap) & QUAD_OF(1, 1, 0, 0));
  PV_UNROLL
  for (int i = 0; i < QUAD_VECS; i++) {
    vec other = quad_swap_halves(QUAD_VEC(h, i));
    QUAD_VEC(left, i) = vec_select(mask, other, QUAD_VEC(h, i));
    QUAD_VEC(right, i) = QUAD_SHUFFLE(QUAD_VEC(left, i), quad_swap_neighbours(other), 0, 1, 6, 7);
  }
}

/* left = (g0, s1, s2, s3) and right = (g1, c1, c2, c3). */
PV_INLINE void way4_last_operands(quad *left, quad *right, const quad *g, const quad *s,
                                  const quad *c) {
  PV_UNROLL
  for (int i = 0; i < QUAD_VECS; i++) {
    QUAD_VEC(left, i) = QUAD_SHUFFLE(QUAD_VEC(g, i), QUAD_VEC(s, i), 0, 5, 6, 7);
    QUAD_VEC(right, i) =
        QUAD_SHUFFLE(quad_swap_neighbours(QUAD_VEC(g, i)), QUAD_VEC(c, i), 0, 5, 6, 7);
  }
}

/* r = (s0 - s1, 2 * t0 + t1, t2, t3). Carried operands and result. */
PV_INLINE void way4_combine(quad *r, const quad *s, const quad *t) {
  quad sum;
  PV_UNROLL
  for (int i = 0; i < QUAD_VECS; i++) {
    vec square = QUAD_VEC(s, i), product = QUAD_VEC(t, i);
#if PV_MULTIPLIER == 53
    QUAD_VEC(&sum, i) = vec_fmadd(quad_swap_neighbours(QUAD_SHUFFLE(product, square, 0, 5, 2, 3)),
                                  QUAD_OF(DOUBLE_MINUS | LIMB_ONE, DOUBLE_POWER(1), 0, 0),
                                  QUAD_SHUFFLE(square, product, 0, 5, 6, 7));
#else
    vec extra = QUAD_SHUFFLE(product + product, quad_bias(i) - square, 0, 5, 2, 3);
    QUAD_VEC(&sum, i) = QUAD_SHUFFLE(square, product, 0, 5, 6, 7) +
                        (quad_swap_neighbours(extra) & QUAD_OF(UINT64_MAX, UINT64_MAX, 0, 0));
#endif
  }
  quad_carry(r, &sum);
}

/* One step, on bit 0 of `bits`. *constants is (any, A, 4, 4 * x1), carried. Every coordinate
 * comes out four times that of the RFC's step, which leaves the points the same. */
PV_NOINLINE void way4_step(way4_state *restrict state, const quad *constants, uint64_t bits) {
  uint64_t swap = state->swap ^ bits;
  state->swap = bits;

  quad h, left, right, m, g, s, t;
  way4_hadamard(&h, &state->points); /* (A, B, C, D) */
  way4_first_operands(&left, &right, &h, swap);
  quad_mul(&m, &left, &right); /* (AA, BB, CB, DA) */
  way4_hadamard(&g, &m);       /* (AA + BB, E, CB + DA, CB - DA) */
  quad_sqr(&s, &g);
  way4_last_operands(&left, &right, &g, &s, constants);
  quad_mul(&t, &left, &right);          /* ((AA + BB) * E, A * E^2, 4 * x3, 4 * z3) */
  way4_combine(&state->points, &s, &t); /* 4 * (x2, z2, x3, z3) */
}

/* The steps for the low `count` bits of `byte`, from the highest down. */
static void way4_steps(way4_state *state, const quad *constants, uint64_t byte, int count) {
  for (int i = count - 1; i >= 0; i--)
    way4_step(state, constants, byte >> i);
}

/* The ladder's start at the point u, on the curve whose A is `coefficient`. */
static void way4_begin(way4_state *state, quad *constants, const uint8_t coefficient[FE_BYTES],
                       const uint8_t u[FE_BYTES]) {
  uint8_t points[4 * FE_BYTES] = {[0] = 1, [96] = 1}; /* (1, 0, u, 1) */
  uint8_t given[4 * FE_BYTES] = {[64] = 4};           /* (0, A, 4, u) */
  uint8_t factors[4 * FE_BYTES] = {[32] = 1, [64] = 1, [96] = 4};
  memcpy(points + 64, u, FE_BYTES);
  memcpy(given + 32, coefficient, FE_BYTES);
  memcpy(given + 96, u, FE_BYTES);
  quad left, right;
  quad_from_bytes(&left, given);
  quad_from_bytes(&right, factors);
  quad_mul(constants, &left, &right);
  quad_from_bytes(&state->points, points);
  state->swap = 0;
}

/* Writes the ladder's result. After an odd scalar, the two points stand in each other's place. */
static void way4_finish(uint8_t out[FE_BYTES], const way4_state *state) {
  quad point, unused;
  way4_first_operands(&point, &unused, &state->points, state->swap);
  quad_output(out, &point);
}

/* The u-coordinate of a multiple, on any curve and by all 256 bits of the scalar. */
PV_NOINLINE void montgomery_4way_kernel(uint8_t out[FE_BYTES], const uint8_t coefficient[FE_BYTES],
                                        const uint8_t scalar[SCALAR_BYTES],
                                        const uint8_t u[FE_BYTES]) {
  way4_state state;
  quad constants;
  way4_begin(&state, &constants, coefficient, u);
  for (int i = SCALAR_BYTES - 1; i >= 0; i--)
    way4_steps(&state, &constants, scalar[i], 8);
  way4_finish(out, &state);
}

/* X25519 on one key and u-coordinate. */
PV_NOINLINE void x25519_4way_kernel(uint8_t out[FE_BYTES], const uint8_t key[SCALAR_BYTES],
                                    const uint8_t u[FE_BYTES]) {
  uint8_t coefficient[FE_BYTES] = {0};
  store64_le(coefficient, 486662);
  way4_state state;
  quad constants;
  way4_begin(&state, &constants, coefficient, u);
  for (int i = SCALAR_BYTES - 1; i >= 0; i--)
    way4_steps(&state, &constants, clamped_byte(key, i), bits_in_byte(i));
  way4_finish(out, &state);
}

#endif
