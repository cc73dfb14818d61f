/* Inversion of fe4 elements by Fermat's little theorem. Carried operands and results. */
#ifndef PROVEC_X25519_FE4_INVERT_H
#define PROVEC_X25519_FE4_INVERT_H

#include "x25519/fe4_mul.h"

/* r = a^(2^count) * b, for a count of at least 1. */
PV_NOINLINE void fe4_sqr_times_mul(fe4 *r, const fe4 *a, int count, const fe4 *b) {
  fe4 power;
  fe4_sqr(&power, a);
  for (int i = 1; i < count; i++)
    fe4_sqr(&power, &power);
  fe4_mul(r, &power, b);
}

/* r = a^(p - 2), which is 1 / a, or 0 if a is 0. Below, ones_n is a^(2^n - 1). */
static void fe4_invert(fe4 *r, const fe4 *a) {
  fe4 a2, a9, a11, ones_5, ones_10, ones_20, ones_50, s, t;
  fe4_sqr(&a2, a);
  fe4_sqr_times_mul(&a9, &a2, 2, a);
  fe4_mul(&a11, &a9, &a2);
  fe4_sqr_times_mul(&ones_5, &a11, 1, &a9);
  fe4_sqr_times_mul(&ones_10, &ones_5, 5, &ones_5);
  fe4_sqr_times_mul(&ones_20, &ones_10, 10, &ones_10);
  fe4_sqr_times_mul(&s, &ones_20, 20, &ones_20);
  fe4_sqr_times_mul(&ones_50, &s, 10, &ones_10);
  fe4_sqr_times_mul(&s, &ones_50, 50, &ones_50);
  fe4_sqr_times_mul(&t, &s, 50, &ones_50);
  fe4_sqr_times_mul(&s, &t, 50, &ones_50);
  fe4_sqr_times_mul(&t, &s, 50, &ones_50);
  fe4_sqr_times_mul(r, &t, 5, &a11); /* p - 2 = (2^250 - 1) * 2^5 + 11 */
}

#endif
