/* Points in Jacobian coordinates, in constant time. Spec: Weierstrass::Jacobian. Every pair, in and
 * out, is tight, and no output may be an input. */
#ifndef PROVEC_PAPERS_JACOBIAN_H
#define PROVEC_PAPERS_JACOBIAN_H

#include "papers/fe2_arithmetic.h"
#include "papers/fe2_invert.h"

/* The point (X / Z^2, Y / Z^3), or infinity if Z is 0. Z is side 0 of `z`; side 1 means nothing.
 * Below, a dot stands for such a side. */
typedef struct {
  fe2 xy, z;
} jacobian;

PV_INLINE void jacobian_copy(jacobian *r, const jacobian *a) {
  fe2_copy(&r->xy, &a->xy);
  fe2_copy(&r->z, &a->z);
}

PV_INLINE void jacobian_from_affine(jacobian *r, const fe2 *xy) {
  fe2_copy(&r->xy, xy);
  fe2_copy(&r->z, &FE2_ONE);
}

/* r = (x * Z^2, y * Z^3), where Z is side 0 of z. */
PV_INLINE void jacobian_rescale(fe2 *r, const fe2 *xy, const fe2 *z) {
  fe2 left, right, zz_yz;
  fe2_take01(&left, z, xy);
  fe2_take00(&right, z, z);
  fe2_mul(&zz_yz, &left, &right);
  fe2_take01(&left, xy, &zz_yz);
  fe2_take00(&right, &zz_yz, &zz_yz);
  fe2_mul(r, &left, &right);
}

/* The affine coordinates of a, or (0, 0) for infinity. */
PV_NOINLINE void jacobian_to_affine(fe2 *xy, const jacobian *a) {
  fe2 inverse;
  fe2_invert(&inverse, &a->z);
  jacobian_rescale(xy, &a->xy, &inverse);
}

/* r = 2a, for any point. With M = 3/2 (X^2 - Z^4) and S = X Y^2, the result is
 * (M^2 - 2S, M (3S - M^2) - Y^4, Y Z). One halving and one sum give both M and 3S. */
PV_NOINLINE void jacobian_double(jacobian *r, const jacobian *a) {
  fe2 left, right, t, u, squares, products, m_loose, m, fourths;

  fe2_take01(&left, &a->z, &a->xy);
  fe2_sqr(&squares, &left); /* (Z^2, Y^2) */

  fe2_sub_loose(&t, &a->xy, &squares);
  fe2_take01(&left, &t, &squares);
  fe2_take00(&t, &a->xy, &a->xy);
  fe2_take00(&u, &squares, &a->xy);
  fe2_add_loose(&right, &t, &u);
  fe2_mul(&products, &left, &right); /* (X^2 - Z^4, 2S) */

  fe2_half(&t, &products);
  fe2_add_loose(&m_loose, &products, &t);
  fe2_take01(&left, &m_loose, &squares);
  fe2_sqr(&fourths, &left); /* (M^2, Y^4) */
  fe2_carry(&m, &m_loose);  /* (M, 3S) */

  fe2_take00(&t, &fourths, &fourths);
  fe2_sub_loose(&u, &m, &t);
  fe2_take01(&right, &a->z, &u);
  fe2_take10(&left, &a->xy, &m);
  fe2_mul(&r->z, &left, &right); /* (Y Z, M (3S - M^2)) */

  fe2_take01(&left, &fourths, &r->z);
  fe2_take11(&right, &products, &fourths);
  fe2_sub(&r->xy, &left, &right);
}

/* r = a + (x, y), unless a is infinity or (x, y) itself. In those cases, and if the sum is
 * infinity, the Z of r is 0; for a finite a, its X is then 0 as well exactly if a is (x, y).
 *
 * With (E, F) = (x Z^2 - X, y Z^3 - Y), B = X E^2 and C = x Z^2 E^2, the result is
 * X' = F^2 - B - C, Y' = F (B - X') - Y (C - B), Z' = Z E. */
PV_NOINLINE void jacobian_add_affine(jacobian *r, const jacobian *a, const fe2 *xy) {
  fe2 left, right, t, scaled, ef, squares, bc, x, terms;

  jacobian_rescale(&scaled, xy, &a->z);
  fe2_sub_loose(&ef, &scaled, &a->xy);
  fe2_sqr(&squares, &ef);

  fe2_take00(&left, &a->xy, &scaled);
  fe2_take00(&right, &squares, &squares);
  fe2_mul(&bc, &left, &right);
  fe2_mul(&r->z, &a->z, &ef);

  fe2_take10(&t, &bc, &bc);
  fe2_take11(&left, &squares, &squares);
  fe2_sub_both(&x, &left, &bc, &t); /* (X', .) */

  fe2_take00(&t, &x, &bc);
  fe2_sub_loose(&right, &bc, &t);
  fe2_take11(&left, &ef, &a->xy);
  fe2_mul(&terms, &left, &right); /* (F (B - X'), Y (C - B)) */

  fe2_take00(&left, &terms, &terms);
  fe2_sub(&t, &left, &terms); /* (., Y') */
  fe2_take01(&r->xy, &x, &t);
}

#endif
