/* The X25519 field. An element is the limbs of each lane in turn. */
#include "field/fe4_bytes.h"
#include "field/fe4_mul.h"
#include "shim.h"

static fe4 load(const uint64_t *words) {
  fe4 a;
  for (int i = 0; i < LIMBS; i++)
    for (int lane = 0; lane < LANES; lane++)
      VEC_AT(a.limb[i], lane) = words[LIMBS * lane + i];
  return a;
}

static void store(uint64_t *words, const fe4 *a) {
  for (int i = 0; i < LIMBS; i++)
    for (int lane = 0; lane < LANES; lane++)
      words[LIMBS * lane + i] = VEC_AT(a->limb[i], lane);
}

#define BINARY(name)                                                                               \
  SHIM void name(uint64_t *out, const uint64_t *left, const uint64_t *right) {                     \
    fe4 r, a = load(left), b = load(right);                                                        \
    fe4_##name(&r, &a, &b);                                                                        \
    store(out, &r);                                                                                \
  }

BINARY(add)
BINARY(sub)
BINARY(mul)
BINARY(add_a24_times)

SHIM void sqr(uint64_t *out, const uint64_t *in) {
  fe4 r, a = load(in);
  fe4_sqr(&r, &a);
  store(out, &r);
}

SHIM void to_bytes(uint8_t *bytes, const uint64_t *in) {
  fe4 a = load(in);
  fe4_to_bytes(bytes, &a);
}

#if PV_LANES == 4
#include "curve/ladder_4way.h"

/* The end of one step of the 4-way ladder, and the start of the next. */
SHIM void between_steps(uint64_t *out, const uint64_t *squares, const uint64_t *products) {
  fe4 r, points, s = load(squares), t = load(products);
  way4_combine(&points, &s, &t);
  way4_hadamard(&r, &points);
  store(out, &r);
}
#endif
