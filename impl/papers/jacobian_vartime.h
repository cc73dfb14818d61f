/* Complete addition of public points. Spec: Weierstrass::Jacobian. Every pair, in and out, is
 * tight, and no output may be an input. */
#ifndef PROVEC_PAPERS_JACOBIAN_VARTIME_H
#define PROVEC_PAPERS_JACOBIAN_VARTIME_H

#include "papers/jacobian.h"

/* A point (x, y) if `is_infinity` is 0. Otherwise infinity, whose x and y are 0. */
typedef struct {
  fe2 xy;
  uint64_t is_infinity;
} affine;

PV_INLINE void jacobian_from_point_vartime(jacobian *r, const affine *a) {
  jacobian_from_affine(r, &a->xy);
  if (a->is_infinity)
    fe2_copy(&r->z, &FE2_ZERO);
}

PV_INLINE void jacobian_to_point(affine *r, const jacobian *a) {
  jacobian_to_affine(&r->xy, a);
  r->is_infinity = fe2_is_zero(&a->z, 0);
}

/* r = a + b, for any points. An ordinary sum costs one test for zero. */
PV_NOINLINE void jacobian_add_vartime(jacobian *r, const jacobian *a, const affine *b) {
  if (b->is_infinity) {
    jacobian_copy(r, a);
    return;
  }
  jacobian_add_affine(r, a, &b->xy);
  if (!fe2_is_zero(&r->z, 0))
    return;
  if (fe2_is_zero(&a->z, 0))
    jacobian_from_affine(r, &b->xy);
  else if (fe2_is_zero(&r->xy, 0))
    jacobian_double(r, a);
}

/* r = a + b, for any points, at the cost of an inversion. */
PV_NOINLINE void affine_add_vartime(affine *r, const affine *a, const affine *b) {
  jacobian start, sum;
  jacobian_from_point_vartime(&start, a);
  jacobian_add_vartime(&sum, &start, b);
  jacobian_to_point(r, &sum);
}

PV_INLINE void affine_copy(affine *r, const affine *a) {
  fe2_copy(&r->xy, &a->xy);
  r->is_infinity = a->is_infinity;
}

PV_INLINE void affine_neg(affine *r, const affine *a) {
  fe2 negated;
  fe2_neg(&negated, &a->xy);
  fe2_take01(&r->xy, &a->xy, &negated);
  r->is_infinity = a->is_infinity;
}

#endif
