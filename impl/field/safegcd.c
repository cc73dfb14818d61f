/* Inversion by Bernstein and Yang's divsteps, as in spec/algorithms/Safegcd.cry. See
 * docs/scalars.md. Words are signed, as in safegcd.steps.h. */
#include "field/modular.h"

#include "field/safegcd.steps.h"

enum { LIMB_BITS = 60, LIMB_COUNT = 5, BATCH_COUNT = 10 };
#define LIMB_MASK (BIT(LIMB_BITS) - 1)

/* A signed number. Limbs 0 to 3 lie in 0..2^60-1; the last has the sign and is within 2^60. */
typedef struct {
  uint64_t limb[LIMB_COUNT];
} gcd_number;

/* d and e are the spec's times 2^60, and are not reduced. A batch at most doubles the largest of
 * the four numbers and adds 2^256, so all stay within 2^268. */
typedef struct {
  uint64_t eta;
  gcd_number f, g, d, e;
} gcd_state;

/* The next 60 divsteps, which the low limbs of f and g decide. */
PV_INLINE void gcd_transition(gcd_window *w, uint64_t eta, const gcd_number *f,
                              const gcd_number *g) {
  *w = (gcd_window){.pair = {eta, f->limb[0], g->limb[0]}, .u = 1, .r = 1};
  PV_UNROLL
  for (int i = 0; i < LIMB_BITS / RUN_STEPS; i++)
    gcd_advance(w);
}

/* Takes the low limb off `sum`. */
PV_INLINE uint64_t gcd_take_limb(double_word *sum) {
  uint64_t limb = (uint64_t)*sum & LIMB_MASK;
  *sum = (double_word)((signed_double_word)*sum >> LIMB_BITS);
  return limb;
}

/* out = (u * a + v * b + k * m) / 2^60, rounded down. */
PV_INLINE void gcd_combine(gcd_number *out, uint64_t u, const gcd_number *a, uint64_t v,
                           const gcd_number *b, uint64_t k, const gcd_number *m) {
  double_word sum = 0;
  PV_UNROLL
  for (int i = 0; i < LIMB_COUNT; i++) {
    gcd_mul_add(&sum, u, a->limb[i]);
    gcd_mul_add(&sum, v, b->limb[i]);
    gcd_mul_add(&sum, k, m->limb[i]);
    uint64_t limb = gcd_take_limb(&sum);
    if (i > 0)
      out->limb[i - 1] = limb;
  }
  out->limb[LIMB_COUNT - 1] = gcd_take_rest(&sum);
}

/* The k in 0..2^60-1 that makes u * a + v * b + k * m a multiple of 2^60. */
PV_INLINE uint64_t gcd_cancel(uint64_t u, const gcd_number *a, uint64_t v, const gcd_number *b,
                              const pv_modulus *m) {
  double_word sum = 0, k = 0;
  gcd_mul_add(&sum, u, a->limb[0]);
  gcd_mul_add(&sum, v, b->limb[0]);
  gcd_mul_add(&k, gcd_take_limb(&sum), (0 - m->inverse[0]) & LIMB_MASK);
  return gcd_take_limb(&k);
}

PV_INLINE void gcd_from_words(gcd_number *out, const uint64_t a[4]) {
  out->limb[0] = a[0] & LIMB_MASK;
  PV_UNROLL
  for (int i = 1; i < 4; i++)
    out->limb[i] = (a[i - 1] >> (64 - 4 * i) | a[i] << (4 * i)) & LIMB_MASK;
  out->limb[4] = a[3] >> 48;
}

/* For `a` in 0..2^256-1. */
PV_INLINE void gcd_to_words(uint64_t out[4], const gcd_number *a) {
  PV_UNROLL
  for (int i = 0; i < 4; i++)
    out[i] = (a->limb[i] >> (4 * i)) + (a->limb[i + 1] << (LIMB_BITS - 4 * i));
}

/* out = (u * a + v * b) / 2^60 modulo m, not reduced. */
PV_INLINE void gcd_combine_modulo(gcd_number *out, uint64_t u, const gcd_number *a, uint64_t v,
                                  const gcd_number *b, const pv_modulus *m) {
  gcd_number modulus;
  gcd_from_words(&modulus, m->value);
  gcd_combine(out, u, a, v, b, gcd_cancel(u, a, v, b, m), &modulus);
}

PV_NOINLINE void gcd_batch(gcd_state *s, const pv_modulus *m) {
  gcd_state old = *s;
  gcd_window w;
  gcd_transition(&w, old.eta, &old.f, &old.g);
  s->eta = w.pair.eta;
  gcd_combine(&s->f, w.u, &old.f, w.v, &old.g, 0, &old.f);
  gcd_combine(&s->g, w.q, &old.f, w.r, &old.g, 0, &old.f);
  gcd_combine_modulo(&s->d, w.u, &old.d, w.v, &old.e, m);
  gcd_combine_modulo(&s->e, w.q, &old.d, w.r, &old.e, m);
}

static void gcd_start(gcd_state *s, const uint64_t a[4], const pv_modulus *m) {
  *s = (gcd_state){.eta = 0, .e = {{0, 1}}};
  gcd_from_words(&s->f, m->value);
  gcd_from_words(&s->g, a);
}

/* -1 if `a` is negative, otherwise 1. */
PV_INLINE uint64_t gcd_sign(const gcd_number *a) {
  return SIGN_MASK(a->limb[LIMB_COUNT - 1]) | 1;
}

/* out = d / 2^60 modulo m, with the sign of f. Adding 2^14 * m first makes it positive, and the
 * division brings it below m + 2^212. */
static void gcd_finish(uint64_t out[4], const gcd_state *s, const pv_modulus *m) {
  gcd_number modulus, result;
  gcd_from_words(&modulus, m->value);
  uint64_t sign = gcd_sign(&s->f);
  gcd_combine_modulo(&result, sign, &s->d, 1 << 14, &modulus, m);
  gcd_to_words(out, &result);
}

void pv_mod_inv(uint8_t out[32], const uint8_t a[32], const pv_modulus *m) {
  uint8_t bytes[32];
  uint64_t words[4];
  gcd_state s;
  pv_mod_reduce(bytes, a, m);
  words_from_bytes(words, bytes);
  gcd_start(&s, words, m);
  for (int i = 0; i < BATCH_COUNT; i++)
    gcd_batch(&s, m);
  gcd_finish(words, &s, m);
  words_to_bytes(bytes, words);
  pv_mod_reduce(out, bytes, m);
}
