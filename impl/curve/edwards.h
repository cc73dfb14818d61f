/* Points of edwards25519, one a lane, in extended coordinates: see
 * spec/algorithms/Edwards/Extended.cry. The formulas hold for every pair of points, so none is
 * needed for doubling. */
#ifndef PROVEC_CURVE_EDWARDS_H
#define PROVEC_CURVE_EDWARDS_H

#include "field/fe4_divide.h"

/* All four are carried. */
typedef struct {
  fe4 x, y, z, t;
} edwards_point;

/* An affine point as (y + x) / 2, (y - x) / 2 and d x y. All three are loose. */
typedef struct {
  fe4 half_sum, half_difference, dxy;
} edwards_entry;

/* What adding q to the neutral point gives, for one product in place of seven. */
static void edwards_from_entry(edwards_point *r, const edwards_entry *q) {
  fe4 a, b, x, y;
  fe4_carry(&a, &q->half_difference);
  fe4_carry(&b, &q->half_sum);
  fe4_sub(&x, &b, &a);
  fe4_add(&y, &b, &a);
  fe4_carry(&r->x, &x);
  fe4_carry(&r->y, &y);
  r->z = FE4_SMALL(1);
  fe4_mul_shared(&r->t, &x, &y);
}

/* The four products that end either addition. a, b, c and d are carried. d may be r->z. */
PV_NOINLINE void edwards_finish(edwards_point *r, const fe4 *a, const fe4 *b, const fe4 *c,
                                const fe4 *d) {
  fe4 e, f, g, h;
  fe4_sub(&e, b, a);
  fe4_add(&h, b, a);
  fe4_sub(&f, d, c);
  fe4_add(&g, d, c);
  fe4_mul(&r->x, &e, &f);
  fe4_mul(&r->y, &g, &h);
  fe4_mul(&r->z, &f, &g);
  fe4_mul(&r->t, &e, &h);
}

/* Adds q to p. */
PV_NOINLINE void edwards_add_entry(edwards_point *p, const edwards_entry *q) {
  fe4 difference, sum, a, b, c;
  fe4_sub(&difference, &p->y, &p->x);
  fe4_add(&sum, &p->y, &p->x);
  fe4_mul(&a, &difference, &q->half_difference);
  fe4_mul(&b, &sum, &q->half_sum);
  fe4_mul(&c, &p->t, &q->dxy);
  edwards_finish(p, &a, &b, &c, &p->z);
}

/* Adds q to p. */
static void edwards_add(edwards_point *p, const edwards_point *q) {
  /* 2d modulo p, for the curve's d = -121665 / 121666, from the least significant word. A compiler
   * that saw it would work out its doubles itself, which the proof of the machine code cannot
   * follow. */
  const volatile uint64_t hidden[FE_WORDS] = {0xebd69b9426b2f159, 0x00e0149a8283b156,
                                              0x198e80f2eef3d130, 0x2406d9dc56dffce7};
  vec twice_d_words[FE_WORDS];
  PV_UNROLL
  for (int i = 0; i < FE_WORDS; i++)
    twice_d_words[i] = vec_splat(hidden[i]);
  fe4 twice_d, left, right, a, b, c, d;
  fe4_from_words(&twice_d, twice_d_words);
  fe4_sub(&left, &p->y, &p->x);
  fe4_sub(&right, &q->y, &q->x);
  fe4_mul_shared(&a, &left, &right);
  fe4_add(&left, &p->y, &p->x);
  fe4_add(&right, &q->y, &q->x);
  fe4_mul_shared(&b, &left, &right);
  fe4_mul_shared(&left, &p->t, &q->t);
  fe4_mul_shared(&c, &left, &twice_d);
  fe4_add(&right, &q->z, &q->z);
  fe4_mul_shared(&d, &p->z, &right);
  edwards_finish(p, &a, &b, &c, &d);
}

/* The u-coordinate of p on Curve25519, as a fraction. Both parts are carried. */
static void edwards_u(fe4 *numerator, fe4 *denominator, const edwards_point *p) {
  fe4 sum, difference;
  fe4_add(&sum, &p->z, &p->y);
  fe4_sub(&difference, &p->z, &p->y);
  fe4_carry(numerator, &sum);
  fe4_carry(denominator, &difference);
}

#endif
