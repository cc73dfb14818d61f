/* The X25519 field in radix 2^25.5. A pair is 20 words: the ten limbs of each side in turn. */
#include "field/way2.h"

#include "shim.h"

static fe2 load(const uint64_t *words) {
  fe2 a;
  for (int i = 0; i < 2 * FE2_LIMBS; i++)
    a.pair[i % FE2_LIMBS / 2][i / FE2_LIMBS * 2 + i % 2] = words[i];
  return a;
}

static void store(uint64_t *words, const fe2 *a) {
  for (int i = 0; i < 2 * FE2_LIMBS; i++)
    words[i] = a->pair[i % FE2_LIMBS / 2][i / FE2_LIMBS * 2 + i % 2];
}

#define UNARY(name)                                                                                \
  SHIM void name(uint64_t *out, const uint64_t *in) {                                              \
    fe2 r, a = load(in);                                                                           \
    way2_##name(&r, &a);                                                                           \
    store(out, &r);                                                                                \
  }

#define BINARY(name)                                                                               \
  SHIM void name(uint64_t *out, const uint64_t *left, const uint64_t *right) {                     \
    fe2 r, a = load(left), b = load(right);                                                        \
    way2_##name(&r, &a, &b);                                                                       \
    store(out, &r);                                                                                \
  }

UNARY(reduce)
UNARY(hadamard)
UNARY(sqr)
UNARY(scale)
BINARY(sub)
BINARY(mul)

/* Into radix 2^29 and back. */
SHIM void round_trip(uint64_t *out, const uint64_t *in) {
  fe2 r, a = load(in);
  fe4 lanes;
  way2_to_fe4(&lanes, &a);
  for (int i = 0; i < LIMBS; i++)
    lanes.limb[i][2] = lanes.limb[i][1];
  way2_from_fe4(&r, &lanes);
  store(out, &r);
}
