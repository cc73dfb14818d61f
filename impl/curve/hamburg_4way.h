/* Hamburg's ladder for one operation, in constant time: a step is three products of four lanes.
 *
 * Beside the spec's names, U is Xq - L, V is U H, and W is D - J^2, which is also J L + V. A dash
 * is a lane of no use. */
#ifndef PROVEC_CURVE_HAMBURG_4WAY_H
#define PROVEC_CURVE_HAMBURG_4WAY_H

#include "curve/hamburg.h"
#include "curve/jacobians_bytes.h"

/* A state, with the two products that the next step starts from. Both are tight. */
typedef struct {
  fev products; /* (Y, M D, X, D^2) */
  fev factors;  /* (-, M, D, D) */
} hamburg_lanes;

#define EACH_LIMB                                                                                  \
  PV_UNROLL                                                                                        \
  for (int i = 0; i < FEV_LIMBS; i++)

/* From a state that is the same in all lanes. */
PV_NOINLINE void hamburg_4way_enter(hamburg_lanes *r, const hamburg_state *s) {
  fev products;
  EACH_LIMB r->factors.limb[i] = VEC_SHUFFLE(s->m.limb[i], s->d.limb[i], 0, 1, 6, 7);
  fev_mul(&products, &r->factors, &s->d);
  EACH_LIMB {
    vec point = VEC_SHUFFLE(s->y.limb[i], s->x.limb[i], 0, 1, 6, 7);
    r->products.limb[i] = VEC_SHUFFLE(point, products.limb[i], 0, 5, 2, 7);
  }
}

/* To lane 0 of a state. */
PV_INLINE void hamburg_4way_leave(hamburg_state *r, const hamburg_lanes *s) {
  EACH_LIMB {
    r->y.limb[i] = s->products.limb[i];
    r->x.limb[i] = vec_swap_halves(s->products.limb[i]);
    r->m.limb[i] = vec_swap_neighbours(s->factors.limb[i]);
    r->d.limb[i] = vec_swap_halves(s->factors.limb[i]);
  }
}

/* The next three do a step's sums. Each does them in the same loop as its shuffles, so that the low
 * limbs need not wait for the carries of the product before. */

/* a = (YQ, YR, XQ, XR) and b = (YR, YR, D^2, D^2). The swap only decides which of Q and R gets
 * (M D, D) added to (Y, X). The sum is that of fev_add_loose. */
PV_INLINE void hamburg_4way_first(fev *a, fev *b, const hamburg_lanes *s, uint8_t flip) {
  vec is_other = -((vec_splat(flip) ^ (vec){0, 1, 0, 1}) & VEC_SPLAT(1));
  EACH_LIMB {
    vec products = s->products.limb[i];
    vec gap = VEC_SHUFFLE(vec_odd_lanes(products), s->factors.limb[i], 0, 1, 6, 7);
    a->limb[i] = vec_even_lanes(products) + (gap & is_other);
  }
  fev_loosen(a);
  EACH_LIMB {
    vec squares = vec_odd_lanes(s->products.limb[i]);
    b->limb[i] = VEC_SHUFFLE(vec_odd_lanes(a->limb[i]), squares, 0, 1, 6, 7);
  }
}

/* From (L, H, Xq, Xr): a = (U, J, U, J), as by fev_sub_loose, and b = (H, L, H, Xr). */
PV_INLINE void hamburg_4way_second(fev *a, fev *b, const fev *first) {
  EACH_LIMB {
    vec straight = first->limb[i], crossed = vec_swap_halves(straight);
    vec lh = VEC_SHUFFLE(straight, crossed, 0, 1, 6, 7);
    vec xs = VEC_SHUFFLE(crossed, straight, 0, 1, 6, 7);
    a->limb[i] = xs + FEV_TIGHT_BIAS.limb[i] - vec_even_lanes(lh);
    b->limb[i] = VEC_SHUFFLE(vec_swap_neighbours(lh), straight, 0, 1, 2, 7);
  }
  fev_loosen(a);
}

/* From (L, H, Xq, Xr), (H, L, H, Xr) and (V, J L, V, J Xr): r = (W, M, D, D), tight. Lane 1 is as
 * by fev_twice_sub_both, and the others are as by fev_add. */
PV_INLINE void hamburg_4way_sums(fev *r, const fev *first, const fev *hl, const fev *second) {
  fev sum;
  EACH_LIMB {
    vec crossed = vec_swap_halves(first->limb[i]);
    vec m = crossed + crossed - hl->limb[i] - first->limb[i];
    vec pairs = second->limb[i] + vec_swap_neighbours(second->limb[i]);
    sum.limb[i] = FEV_BIAS.limb[i] + VEC_SHUFFLE(pairs, m, 0, 5, 2, 3);
  }
  fev_fold(&sum);
  fev_tighten(r, &sum);
}

PV_NOINLINE void hamburg_4way_step(hamburg_lanes *restrict s, uint8_t flip) {
  fev a, b, hl, first, second;
  hamburg_4way_first(&a, &b, s, flip);
  fev_mul_inline(&first, &a, &b);
  hamburg_4way_second(&a, &hl, &first);
  fev_mul_inline(&second, &a, &hl);
  hamburg_4way_sums(&s->factors, &first, &hl, &second);
  EACH_LIMB {
    vec sums = s->factors.limb[i], d = VEC_SHUFFLE(vec_swap_halves(sums), sums, 0, 1, 6, 7);
    a.limb[i] = VEC_SHUFFLE(sums, vec_swap_halves(first.limb[i]), 0, 1, 6, 3); /* (W, M, L, D) */
    b.limb[i] = VEC_SHUFFLE(hl.limb[i], d, 0, 5, 2, 7);                        /* (H, D, H, D) */
  }
  fev_mul_inline(&s->products, &a, &b);
}

PV_NOINLINE void hamburg_4way_group(hamburg_lanes *s, const uint8_t flips[HAMBURG_GROUP]) {
  for (int i = 0; i < HAMBURG_GROUP; i++)
    hamburg_4way_step(s, flips[i]);
}

PV_NOINLINE void hamburg_4way_follow(jacobians *r, const ladder_plan *plan, const affines *p) {
  hamburg_state s;
  hamburg_lanes lanes;
  hamburg_start(&s, p);
  hamburg_4way_enter(&lanes, &s);
  for (size_t i = 0; i < HAMBURG_GROUPS; i++)
    hamburg_4way_group(&lanes, &plan->flips[i * HAMBURG_GROUP]);
  hamburg_4way_leave(&s, &lanes);

  hamburg_ending ending;
  for (int lane = 0; lane < LANES; lane++)
    hamburg_set_ending(&ending, lane, plan);
  hamburg_finish(r, p, &s, &ending);
}

/* Lane 0 of r = scalar * point, for any scalar and a finite point. */
PV_NOINLINE void hamburg_4way(jacobians *r, const uint8_t scalar[32],
                              const uint8_t point[POINT_BYTES]) {
  ladder_plan plan;
  affines p;
  ladder_plan_scalar(&plan, scalar);
  hamburg_load(&p, point, 0);
  hamburg_4way_follow(r, &plan, &p);
}

PV_NOINLINE void hamburg_mult(uint8_t out[POINT_BYTES], const uint8_t scalar[32],
                              const uint8_t point[POINT_BYTES]) {
  jacobians r;
  hamburg_4way(&r, scalar, point);
  jacobians_first_to_bytes(out, &r);
}

#endif
