/* The 2-way field and the Co-Z formulas, on raw limbs: ten of side 0, then ten of side 1. */
#include "papers/coz_ladder.h"
#include "shim.h"

static void load(fe2 *r, const uint64_t *limbs) {
  for (int i = 0; i < 2 * FE2_LIMBS; i++)
    r->pair[i % FE2_LIMBS / 2][i / FE2_LIMBS * 2 + i % 2] = limbs[i];
}

static void store(uint64_t *limbs, const fe2 *a) {
  for (int i = 0; i < 2 * FE2_LIMBS; i++)
    limbs[i] = a->pair[i % FE2_LIMBS / 2][i / FE2_LIMBS * 2 + i % 2];
}

#define WRAP(name, ...)                                                                            \
  SHIM void name(uint64_t *out, const uint64_t *first, const uint64_t *second) {                   \
    fe2 r, a, b;                                                                                   \
    load(&a, first);                                                                               \
    load(&b, second);                                                                              \
    fe2_##name(&r, __VA_ARGS__);                                                                   \
    store(out, &r);                                                                                \
  }

WRAP(add, &a, &b)
WRAP(sub, &a, &b)
WRAP(add_loose, &a, &b)
WRAP(sub_loose, &a, &b)
WRAP(sub_both, &a, &b, &b)
WRAP(mul, &a, &b)
WRAP(sqr, &a)
WRAP(neg, &a)
WRAP(half, &a)
WRAP(carry, &a)
WRAP(invert, &a)

/* fe2_reduce on ten columns a side, with the upper ones 0. */
SHIM void reduce(uint64_t *out, const uint64_t *columns) {
  fe2 r;
  vec t[2 * FE2_PAIRS] = {{0}};
  load(&r, columns);
  for (int i = 0; i < FE2_PAIRS; i++)
    t[i] = r.pair[i];
  fe2_reduce(&r, t);
  store(out, &r);
}

SHIM void to_bytes(uint8_t *bytes, const uint64_t *limbs) {
  fe2 a;
  load(&a, limbs);
  fe2_to_bytes(bytes, &a);
}

SHIM void from_bytes(uint64_t *limbs, const uint8_t *bytes) {
  fe2 r;
  fe2_from_bytes(&r, bytes);
  store(limbs, &r);
}

SHIM uint64_t is_zero(const uint64_t *limbs, int side) {
  fe2 a;
  load(&a, limbs);
  return fe2_is_zero(&a, side);
}

/* The formulas take and give the elements of a state in order, 32 bytes each. */
static void load_state(coz_state *s, const uint8_t *bytes) {
  fe2_from_bytes(&s->points.x, bytes);
  fe2_from_bytes(&s->points.y, bytes + 64);
  fe2_from_bytes(&s->gap, bytes + 128);
}

#define FORMULA(name, call)                                                                        \
  SHIM void formula_##name(uint8_t *out, const uint8_t *in) {                                      \
    coz_state r, s;                                                                                \
    load_state(&r, in);                                                                            \
    load_state(&s, in);                                                                            \
    call;                                                                                          \
    fe2_to_bytes(out, &r.points.x);                                                                \
    fe2_to_bytes(out + 64, &r.points.y);                                                           \
    fe2_to_bytes(out + 128, &r.gap);                                                               \
  }

FORMULA(add, coz_add(&r, &s.points))
FORMULA(conjugate_add, coz_conjugate_add(&r.points, &s))
FORMULA(double, coz_double(&r, &s.gap))
FORMULA(recover, coz_recover(&r.gap, &s.points, &s.gap))
FORMULA(step, ladder_step(&r, 0))
FORMULA(flipped_step, ladder_step(&r, 1))
