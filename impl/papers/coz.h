/* Co-Z arithmetic on X and Y alone, two field operations at a time.
 * spec/algorithms/Weierstrass/CoZ.cry has the formulas under the same names. */
#ifndef PROVEC_PAPERS_COZ_H
#define PROVEC_PAPERS_COZ_H

#include "papers/fe2_arithmetic.h"
#include "papers/fe2_invert.h"

/* Two Jacobian points with the same Z, which is not kept: P on side 0 and Q on side 1. */
typedef struct {
  fe2 x, y;
} coz_pair;

/* Two such points, with `gap` = (h^2, h^3) for the difference h of their X. */
typedef struct {
  coz_pair points;
  fe2 gap;
} coz_state;

/* r = (P + Q, P - Q). The gap is that of h = X_Q - X_P. */
PV_NOINLINE void coz_conjugate_add(coz_pair *r, const coz_state *s) {
  const fe2 *y = &s->points.y;
  fe2 left, right, ce, y_swapped, rises, squares, b, c, e, t, runs, products;

  fe2_take10(&y_swapped, y, y);
  fe2_sub_loose(&left, &y_swapped, y);
  fe2_add_loose(&right, &y_swapped, y);
  fe2_take01(&rises, &left, &right); /* (Y_Q - Y_P, Y_P + Y_Q) */
  fe2_take10(&left, &s->points.x, y);
  fe2_mul(&ce, &left, &s->gap); /* (C, E) */
  fe2_sqr(&squares, &rises);

  fe2_take00(&c, &ce, &ce);
  fe2_take11(&t, &s->gap, &s->gap);
  fe2_sub(&b, &c, &t);
  fe2_sub_both(&r->x, &squares, &c, &b);

  fe2_take01(&left, &b, &r->x);
  fe2_take01(&right, &r->x, &b);
  fe2_sub_loose(&runs, &left, &right); /* (B - X_(P+Q), X_(P-Q) - B) */
  fe2_mul(&products, &rises, &runs);
  fe2_take11(&e, &ce, &ce);
  fe2_sub(&r->y, &products, &e);
}

/* r = (P + Q, P), with the gap of h = X_(P+Q) - X_P. */
PV_NOINLINE void coz_add(coz_state *r, const coz_pair *pq) {
  fe2 left, right, run_rise, ad, bc, b, c, d, x, cb, hs, aw, te, y;

  fe2_take11(&left, &pq->x, &pq->y);
  fe2_take00(&right, &pq->x, &pq->y);
  fe2_sub_loose(&run_rise, &left, &right); /* (X_Q - X_P, Y_Q - Y_P) */
  fe2_sqr(&ad, &run_rise);                 /* (A, D) */
  fe2_take00(&right, &ad, &ad);
  fe2_mul(&bc, &pq->x, &right); /* (B, C) */

  fe2_take00(&b, &bc, &bc);
  fe2_take11(&c, &bc, &bc);
  fe2_take11(&d, &ad, &ad);
  fe2_sub_both(&x, &d, &b, &c);
  fe2_take01(&r->points.x, &x, &b);

  fe2_take01(&right, &b, &x);
  fe2_sub_loose(&hs, &r->points.x, &right); /* (h, -h) */
  fe2_take01(&left, &hs, &run_rise);
  fe2_mul(&aw, &left, &hs); /* (h^2, W) */

  fe2_sub_loose(&cb, &c, &b);
  fe2_take00(&left, &hs, &pq->y);
  fe2_take01(&right, &aw, &cb);
  fe2_mul(&te, &left, &right); /* (h^3, E) */
  fe2_sub(&y, &aw, &te);
  fe2_take11(&r->points.y, &y, &te);
  fe2_take00(&r->gap, &aw, &te);
}

/* r = (2P, P) with Z = y, for the affine point P = (x, y), and the gap of h = X_2P - X_P. */
PV_NOINLINE void coz_double(coz_state *r, const fe2 *xy) {
  fe2 left, right, squares, p, less_one, half, w, ww, px, py, x, hs, aw, t, y;

  fe2_sqr(&squares, xy);
  fe2_take01(&left, xy, &squares);
  fe2_take11(&right, &squares, &squares);
  fe2_mul(&p, &left, &right); /* (x y^2, y^4) */
  fe2_take00(&px, &p, &p);
  fe2_take11(&py, &p, &p);

  fe2_take00(&left, &squares, &squares);
  fe2_sub(&less_one, &left, &FE2_ONE);
  fe2_half(&half, &less_one);
  fe2_add(&w, &less_one, &half);
  fe2_sqr(&ww, &w);
  fe2_sub_both(&x, &ww, &px, &px);
  fe2_take01(&r->points.x, &x, &px);

  fe2_take01(&right, &px, &x);
  fe2_sub(&hs, &r->points.x, &right); /* (h, -h) */
  fe2_take01(&left, &hs, &w);
  fe2_mul(&aw, &left, &hs); /* (h^2, -wh) */
  fe2_mul(&t, &hs, &aw);
  fe2_sub(&y, &aw, &py);
  fe2_take11(&r->points.y, &y, &py);
  fe2_take00(&r->gap, &aw, &t);
}

/* The factors (1/Z^2, 1/Z^3) for the Z that coz_add gives to the points `sd`, of which the second
 * must be the affine point xy. For the negative of that point, the second factor is negated. */
PV_NOINLINE void coz_recover(fe2 *r, const coz_pair *sd, const fe2 *xy) {
  fe2 left, right, xx, xxx, yy, e, cross, m, twice, mm, dn, d, yd, f, denominator, j, numerators;

  fe2_sqr(&xx, &sd->x);
  fe2_mul(&xxx, &xx, &sd->x);
  fe2_sqr(&yy, &sd->y);
  fe2_sub(&e, &yy, &xxx); /* (eS, eD) */

  fe2_take10(&left, &e, &e);
  fe2_mul(&cross, &left, &sd->x);
  fe2_take00(&left, &cross, &cross);
  fe2_take11(&right, &cross, &cross);
  fe2_sub(&m, &left, &right);
  fe2_add(&twice, &m, &m);
  fe2_add(&mm, &twice, &m); /* (M, M) */

  fe2_take11(&left, &sd->x, &e);
  fe2_take00(&right, &sd->x, &e);
  fe2_sub(&dn, &left, &right); /* (d, N) */
  fe2_take10(&left, &sd->y, &dn);
  fe2_take00(&d, &dn, &dn);
  fe2_mul(&yd, &left, &d); /* (Y_D d, d^2) */
  fe2_take10(&left, &dn, &mm);
  fe2_mul(&f, &left, &yd); /* (N Y_D d, M d^2) */

  fe2_take11(&left, &f, &f);
  fe2_mul(&denominator, &left, &yd);
  fe2_invert(&j, &denominator);
  fe2_take01(&left, &FE2_CURVE_B, xy);
  fe2_take01(&right, &f, &mm);
  fe2_mul(&numerators, &left, &right);
  fe2_mul(r, &numerators, &j);
}

#endif
