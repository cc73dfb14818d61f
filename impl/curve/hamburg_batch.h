/* Hamburg's ladder, one operation a lane, in constant time. */
#ifndef PROVEC_CURVE_HAMBURG_BATCH_H
#define PROVEC_CURVE_HAMBURG_BATCH_H

#include "curve/hamburg.h"
#include "curve/jacobians_bytes.h"

PV_NOINLINE void hamburg_batch_step(hamburg_state *restrict s, const uint8_t flips[LANES]) {
  fev x, y, g, xq, yq, xr, yr;
  hamburg_other(&x, &y, s);
  fev_sqr(&g, &s->d);
  fev_choose(&xq, flips, &x, &s->x);
  fev_choose(&xr, flips, &s->x, &x);
  fev_choose(&yq, flips, &y, &s->y);
  fev_choose(&yr, flips, &s->y, &y);

  fev scaled_xq, scaled_xr, l, h;
  fev_mul(&scaled_xr, &xr, &g);
  fev_mul(&l, &yq, &yr);
  fev_mul(&scaled_xq, &xq, &g);
  fev_sqr(&h, &yr);

  fev j, u, jj, w;
  fev_sub_loose(&j, &scaled_xr, &l);
  fev_sub_loose(&u, &scaled_xq, &l);
  fev_sqr(&jj, &j);
  fev_mul_add_mul(&s->d, &j, &scaled_xr, &u, &h);
  fev_twice_sub_both(&s->m, &scaled_xr, &l, &h);
  fev_mul(&s->x, &l, &h);
  fev_sub_loose(&w, &s->d, &jj);
  fev_mul(&s->y, &w, &h);
}

PV_NOINLINE void hamburg_batch_group(hamburg_state *s, const uint8_t flips[HAMBURG_GROUP * LANES]) {
  for (size_t i = 0; i < HAMBURG_GROUP; i++)
    hamburg_batch_step(s, flips + LANES * i);
}

/* The plans of all lanes, with the bytes of each step side by side. */
typedef struct {
  uint8_t flips[256 * LANES];
  hamburg_ending ending;
} hamburg_plans;

PV_NOINLINE void hamburg_batch_plan(hamburg_plans *plans, const uint8_t scalars[LANES * 32]) {
  for (int lane = 0; lane < LANES; lane++) {
    ladder_plan plan;
    ladder_plan_scalar(&plan, &scalars[32 * lane]);
    for (int i = 0; i < 256; i++)
      plans->flips[LANES * i + lane] = plan.flips[i];
    hamburg_set_ending(&plans->ending, lane, &plan);
  }
}

PV_NOINLINE void hamburg_batch_follow(jacobians *r, const hamburg_plans *plans, const affines *p) {
  hamburg_state s;
  hamburg_start(&s, p);
  for (size_t i = 0; i < HAMBURG_GROUPS; i++)
    hamburg_batch_group(&s, &plans->flips[i * HAMBURG_GROUP * LANES]);
  hamburg_finish(r, p, &s, &plans->ending);
}

/* r = scalar * point in each lane, for any scalar and a finite point. */
PV_NOINLINE void hamburg_batch(jacobians *r, const uint8_t scalars[LANES * 32],
                               const uint8_t points[LANES * POINT_BYTES]) {
  hamburg_plans plans;
  affines p;
  hamburg_batch_plan(&plans, scalars);
  hamburg_load(&p, points, POINT_BYTES);
  hamburg_batch_follow(r, &plans, &p);
}

PV_NOINLINE void hamburg_mult_batch(uint8_t *out, const uint8_t *scalars, const uint8_t *points) {
  jacobians r;
  hamburg_batch(&r, scalars, points);
  jacobians_to_bytes(out, &r);
}

#endif
