/* Points in Jacobian coordinates, one a lane, in constant time. Spec: Weierstrass::Jacobian.
 * Every element, in and out, is tight, and no output may be an input. */
#ifndef PROVEC_CURVE_JACOBIANS_H
#define PROVEC_CURVE_JACOBIANS_H

#include "field/fev_bytes.h"

/* In each lane the point (X / Z^2, Y / Z^3), or infinity if Z is 0. */
typedef struct {
  fev x, y, z;
} jacobians;

/* Finite points (x, y), or the X and Y of points whose Z is kept elsewhere. */
typedef struct {
  fev x, y;
} affines;

PV_INLINE void jacobians_select(jacobians *r, const vec *mask, const jacobians *a,
                                const jacobians *b) {
  fev_select(&r->x, mask, &a->x, &b->x);
  fev_select(&r->y, mask, &a->y, &b->y);
  fev_select(&r->z, mask, &a->z, &b->z);
}

/* r = (x z^2, y z^3). */
PV_INLINE void affines_rescale(affines *r, const fev *x, const fev *y, const fev *z) {
  fev zz, yz;
  fev_sqr(&zz, z);
  fev_mul(&yz, y, z);
  fev_mul(&r->x, x, &zz);
  fev_mul(&r->y, &yz, &zz);
}

/* r = a + point, unless a is infinity or that very point. */
PV_NOINLINE void jacobians_add_affine(jacobians *r, const jacobians *a, const affines *point) {
  affines scaled;
  fev e, f, ee, b, c, gap, eee;
  affines_rescale(&scaled, &point->x, &point->y, &a->z);
  fev_sub_loose(&e, &scaled.x, &a->x);
  fev_sqr(&ee, &e);
  fev_sub_loose(&f, &scaled.y, &a->y);
  fev_mul(&b, &a->x, &ee);
  fev_mul(&c, &scaled.x, &ee);
  fev_sqr_sub_both(&r->x, &f, &b, &c);
  fev_mul(&r->z, &a->z, &e);
  fev_sub_loose(&eee, &c, &b);
  fev_sub(&gap, &b, &r->x);
  fev_mul_sub_mul(&r->y, &f, &gap, &eee, &a->y);
}

/* The line through two points with the same z: its slope is rise / (run * z). It is the tangent
 * where the points are equal. The results are loose. */
PV_INLINE void affines_line(fev *rise, fev *run, const affines *a, const affines *b, const fev *z) {
  fev e, f, zz, below, above, product, tangent_rise, tangent_run;
  vec same_x, same_y;
  fev_sub_loose(&e, &b->x, &a->x);
  fev_sub_loose(&f, &b->y, &a->y);
  fev_sqr(&zz, z);
  fev_is_zero(&same_x, &e);
  fev_is_zero(&same_y, &f);
  fev_sub_loose(&below, &a->x, &zz);
  fev_add_loose(&above, &a->x, &zz);
  fev_mul(&product, &below, &above);
  fev_times(&tangent_rise, 3, &product);
  fev_add_loose(&tangent_run, &a->y, &a->y);
  vec equal = same_x & same_y;
  fev_select(rise, &equal, &tangent_rise, &f);
  fev_select(run, &equal, &tangent_run, &e);
}

/* r = a + b, for any finite points. */
PV_INLINE void jacobians_add_finite(jacobians *r, const jacobians *a, const jacobians *b) {
  affines first, second;
  fev z, rise, run, square, cube, left, right, gap;
  affines_rescale(&first, &a->x, &a->y, &b->z);
  affines_rescale(&second, &b->x, &b->y, &a->z);
  fev_mul(&z, &a->z, &b->z);
  affines_line(&rise, &run, &first, &second, &z);
  fev_sqr(&square, &run);
  fev_mul(&r->z, &z, &run);
  fev_mul(&left, &first.x, &square);
  fev_mul(&right, &second.x, &square);
  fev_sqr_sub_both(&r->x, &rise, &left, &right);
  fev_mul(&cube, &run, &square);
  fev_sub(&gap, &left, &r->x);
  fev_mul_sub_mul(&r->y, &rise, &gap, &cube, &first.y);
}

/* r = a + b, for any points. */
PV_NOINLINE void jacobians_add(jacobians *r, const jacobians *a, const jacobians *b) {
  jacobians sum, sum_or_a;
  vec a_is_infinity, b_is_infinity;
  fev_is_zero(&a_is_infinity, &a->z);
  fev_is_zero(&b_is_infinity, &b->z);
  jacobians_add_finite(&sum, a, b);
  jacobians_select(&sum_or_a, &b_is_infinity, a, &sum);
  jacobians_select(r, &a_is_infinity, b, &sum_or_a);
}

#endif
