/* Divsteps and their matrix on single words, in runs of 20. Spec: `transitionStep` of Safegcd.
 *
 * Every word here is a signed number in two's complement. Conversions to signed types wrap and
 * their right shifts keep the sign, as GCC and Clang define them. */
#ifndef PROVEC_FIELD_SAFEGCD_STEPS_H
#define PROVEC_FIELD_SAFEGCD_STEPS_H

#include "field/words.h"

__extension__ typedef __int128 signed_double_word;

enum { RUN_STEPS = 20 };
#define BIT(place) (UINT64_C(1) << (place))

/* A signed word over 2^count, rounded down, and its sign as a mask. */
#define SHIFT_DOWN(x, count) ((uint64_t)((int64_t)(x) >> (count)))
#define SIGN_MASK(x) SHIFT_DOWN(x, 63)

/* eta is delta - 1/2, so it is negative just when delta is. f is odd. */
typedef struct {
  uint64_t eta, f, g;
} gcd_pair;

/* After i steps, 2^i * (f, g) is the matrix [u v; q r] times the first (f, g). Each entry is above
 * -2^i and at most 2^i. */
typedef struct {
  gcd_pair pair;
  uint64_t u, v, q, r;
} gcd_window;

PV_INLINE void gcd_start_sum(double_word *sum, uint64_t a) {
  *sum = (double_word)(int64_t)a;
}

/* Adds a * b to `sum`. */
PV_INLINE void gcd_mul_add(double_word *sum, uint64_t a, uint64_t b) {
  *sum += (double_word)(int64_t)a * (double_word)(int64_t)b;
}

/* All of a `sum` that fits in a word. */
PV_INLINE uint64_t gcd_take_rest(const double_word *sum) {
  return (uint64_t)*sum;
}

/* c + u * a + v * b, where that fits in a word. */
PV_INLINE uint64_t gcd_dot(uint64_t c, uint64_t u, uint64_t a, uint64_t v, uint64_t b) {
  double_word sum;
  gcd_start_sum(&sum, c);
  gcd_mul_add(&sum, u, a);
  gcd_mul_add(&sum, v, b);
  return gcd_take_rest(&sum);
}

/* For f and g from -2^62 to 2^62 - 1. Subtracting ~f adds f + 1, and as the sum of an odd f and an
 * odd g is even, halving drops that 1. */
PV_INLINE void gcd_divstep(gcd_pair *p) {
  uint64_t negative = SIGN_MASK(p->eta);
  uint64_t odd = 0 - (p->g & 1);
  uint64_t swap = odd & ~negative;
  uint64_t twice_g = p->g - ((p->f ^ negative) & odd);
  p->eta = (p->eta ^ swap) + 1;
  p->f += twice_g & swap;
  p->g = SHIFT_DOWN(twice_g, 1);
}

/* The low 20 bits of f and g, with a row of the matrix above each. A divstep is linear and reads no
 * high bit, so after 20 the words are f - 2^21 u - 2^42 v and g - 2^21 q - 2^42 r. */
PV_INLINE void gcd_pack(gcd_pair *packed, const gcd_pair *p) {
  packed->eta = p->eta;
  packed->f = (p->f & (BIT(RUN_STEPS) - 1)) - BIT(41);
  packed->g = (p->g & (BIT(RUN_STEPS) - 1)) - BIT(62);
}

/* Takes a signed number of 21 bits off the bottom of a word. */
PV_INLINE uint64_t gcd_take_field(uint64_t *word) {
  uint64_t field = SHIFT_DOWN(*word << 43, 43);
  *word = SHIFT_DOWN(*word + BIT(20), 21);
  return field;
}

PV_INLINE void gcd_unpack(uint64_t *f, uint64_t *u, uint64_t *v, uint64_t word) {
  *f = gcd_take_field(&word);
  *u = 0 - gcd_take_field(&word);
  *v = 0 - word;
}

/* 20 divsteps on the low 20 bits of f and g. */
PV_INLINE void gcd_run(gcd_window *run, const gcd_pair *p) {
  gcd_pair packed;
  gcd_pack(&packed, p);
  PV_UNROLL
  for (int i = 0; i < RUN_STEPS; i++)
    gcd_divstep(&packed);
  run->pair.eta = packed.eta;
  gcd_unpack(&run->pair.f, &run->u, &run->v, packed.f);
  gcd_unpack(&run->pair.g, &run->q, &run->r, packed.g);
}

PV_INLINE uint64_t gcd_high_part(uint64_t a) {
  return SHIFT_DOWN(a, RUN_STEPS);
}

/* 20 more divsteps, for f and g within 2^60 and entries within 2^40. The run's matrix acts on the
 * bits that the run left out, and on the matrix so far. */
PV_INLINE void gcd_advance(gcd_window *w) {
  gcd_window old = *w, run;
  gcd_run(&run, &old.pair);
  uint64_t f = gcd_high_part(old.pair.f), g = gcd_high_part(old.pair.g);
  w->pair.eta = run.pair.eta;
  w->pair.f = gcd_dot(run.pair.f, run.u, f, run.v, g);
  w->pair.g = gcd_dot(run.pair.g, run.q, f, run.r, g);
  w->u = gcd_dot(0, run.u, old.u, run.v, old.q);
  w->v = gcd_dot(0, run.u, old.v, run.v, old.r);
  w->q = gcd_dot(0, run.q, old.u, run.r, old.q);
  w->r = gcd_dot(0, run.q, old.v, run.r, old.r);
}

#endif
