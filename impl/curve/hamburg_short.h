/* P + v * Q for a v of exactly 128 bits, as SM2's key exchange needs it. Spec: `shortSum` of
 * Weierstrass::Hamburg.
 *
 * Such a v has its own leading 1 and is far below n, so Hamburg's ladder needs no padding and meets
 * no infinity. */
#ifndef PROVEC_CURVE_HAMBURG_SHORT_H
#define PROVEC_CURVE_HAMBURG_SHORT_H

#include "curve/hamburg_4way.h"

enum { SHORT_STEPS = 127, SHORT_GROUPED = SHORT_STEPS - SHORT_STEPS % HAMBURG_GROUP };

/* Each byte is 0 or 1, as in ladder_plan. */
typedef struct {
  uint8_t flips[SHORT_STEPS], odd;
} short_plan;

/* Reads the low 127 bits of v. */
PV_NOINLINE void hamburg_short_plan(short_plan *plan, const uint8_t v[32]) {
  uint8_t above = 1;
  for (int i = 0; i < SHORT_STEPS; i++) {
    int place = SHORT_STEPS - 1 - i;
    uint8_t bit = v[31 - place / 8] >> place % 8 & 1;
    plan->flips[i] = bit ^ above;
    above = bit;
  }
  plan->odd = above;
}

PV_NOINLINE void hamburg_short_follow(jacobians *r, const short_plan *plan, const affines *q) {
  hamburg_state s;
  hamburg_lanes lanes;
  hamburg_start(&s, q);
  hamburg_4way_enter(&lanes, &s);
  for (size_t i = 0; i < SHORT_GROUPED; i += HAMBURG_GROUP)
    hamburg_4way_group(&lanes, &plan->flips[i]);
  for (size_t i = SHORT_GROUPED; i < SHORT_STEPS; i++)
    hamburg_4way_step(&lanes, plan->flips[i]);
  hamburg_4way_leave(&s, &lanes);

  uint8_t odd[LANES];
  for (int lane = 0; lane < LANES; lane++)
    odd[lane] = plan->odd;
  hamburg_recover(r, q, &s, odd);
}

/* Both points are finite. */
PV_NOINLINE void hamburg_short_sum(uint8_t out[POINT_BYTES], const uint8_t p[POINT_BYTES],
                                   const uint8_t v[32], const uint8_t q[POINT_BYTES]) {
  short_plan plan;
  affines point;
  jacobians first, second, sum;
  hamburg_load(&point, p, 0);
  fev_copy(&first.x, &point.x);
  fev_copy(&first.y, &point.y);
  fev_copy(&first.z, &FEV_ONE);

  hamburg_short_plan(&plan, v);
  hamburg_load(&point, q, 0);
  hamburg_short_follow(&second, &plan, &point);
  jacobians_add(&sum, &first, &second);
  jacobians_first_to_bytes(out, &sum);
}

#endif
