/* The Co-Z Montgomery ladder of spec/algorithms/Weierstrass/Ladder.cry, in constant time. */
#ifndef PROVEC_PAPERS_COZ_LADDER_H
#define PROVEC_PAPERS_COZ_LADDER_H

#include "curve/ladder_scalar.h"
#include "papers/coz.h"
#include "papers/fe2_bytes.h"

/* The 255 full steps run in groups, which keeps each proof short. */
enum { LADDER_GROUP = 15, LADDER_GROUPS = 17 };

/* r = s as coz_conjugate_add takes it: the points swapped if the low bit of `flip` is set, and
 * otherwise h^3 negated. */
PV_INLINE void ladder_orient(coz_state *r, const coz_state *s, uint8_t flip) {
  fe2 other, negated;
  fe2_take10(&other, &s->points.x, &s->points.x);
  fe2_select(&r->points.x, flip & 1, &other, &s->points.x);
  fe2_take10(&other, &s->points.y, &s->points.y);
  fe2_select(&r->points.y, flip & 1, &other, &s->points.y);
  fe2_neg(&negated, &s->gap);
  fe2_take01(&other, &s->gap, &negated);
  fe2_select(&r->gap, flip & 1, &s->gap, &other);
}

/* Orients the points to (U, V) and replaces them with (2U, U + V). */
PV_NOINLINE void ladder_step(coz_state *s, uint8_t flip) {
  coz_state oriented;
  coz_pair sum_difference;
  ladder_orient(&oriented, s, flip);
  coz_conjugate_add(&sum_difference, &oriented);
  coz_add(s, &sum_difference);
}

PV_NOINLINE void ladder_group(coz_state *s, const uint8_t flips[LADDER_GROUP]) {
  for (int i = 0; i < LADDER_GROUP; i++)
    ladder_step(s, flips[i]);
}

/* r = the affine point xy, negated if `bit` is 1. */
PV_INLINE void point_negate_if(fe2 *r, uint64_t bit, const fe2 *xy) {
  fe2 negated, opposite;
  fe2_neg(&negated, xy);
  fe2_take01(&opposite, xy, &negated);
  fe2_select(r, bit, &opposite, xy);
}

/* The last step, and r = its result as an affine point. xy is the point being multiplied. */
PV_NOINLINE void ladder_finish(fe2 *r, const coz_state *s, const fe2 *xy, uint8_t flip,
                               uint8_t odd) {
  coz_state oriented, last;
  coz_pair sum_difference;
  ladder_orient(&oriented, s, flip);
  coz_conjugate_add(&sum_difference, &oriented);
  coz_add(&last, &sum_difference);

  fe2 doubled, sum, chosen, factors, scaled;
  fe2_take00(&doubled, &last.points.x, &last.points.y);
  fe2_take11(&sum, &last.points.x, &last.points.y);
  fe2_select(&chosen, odd & 1, &sum, &doubled);
  coz_recover(&factors, &sum_difference, xy);
  fe2_mul(&scaled, &chosen, &factors);
  point_negate_if(r, ~odd & 1, &scaled);
}

/* The bytes of the result. For the four special scalars, it is derived from xy or from 2 * xy. */
PV_INLINE void ladder_output(uint8_t out[POINT_BYTES], const fe2 *multiple, const fe2 *xy,
                             const ladder_plan *plan) {
  fe2 chosen, result;
  fe2_select(&chosen, plan->unit & 1, xy, multiple);
  point_negate_if(&result, plan->negated & 1, &chosen);
  point_to_bytes(out, &result, plan->finite & 1);
}

PV_NOINLINE void ladder_mult(uint8_t out[POINT_BYTES], const uint8_t scalar[32],
                             const uint8_t point[POINT_BYTES]) {
  ladder_plan plan;
  fe2 xy, multiple;
  coz_state state;
  ladder_plan_scalar(&plan, scalar);
  fe2_from_bytes(&xy, point + 1);

  coz_double(&state, &xy);
  for (int i = 0; i < LADDER_GROUPS; i++)
    ladder_group(&state, &plan.flips[LADDER_GROUP * i]);
  ladder_finish(&multiple, &state, &xy, plan.flips[255], plan.odd);
  ladder_output(out, &multiple, &xy, &plan);
}

#endif
