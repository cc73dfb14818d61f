/* Separate X25519 operations, one a lane (Cheng et al., "High-Throughput Elliptic Curve
 * Cryptography Using AVX2 Vector Instructions"). Names are those of RFC 7748, section 5. */
#ifndef PROVEC_CURVE_LADDER_BATCH_H
#define PROVEC_CURVE_LADDER_BATCH_H

#include "curve/clamping.h"
#include "field/fe4_divide.h"

/* All four elements are carried. Of swap, only bit 0 of each lane counts. */
typedef struct {
  fe4 x2, z2, x3, z3;
  vec swap;
} batch_state;

/* Five copies of a nine-limb product overflow the micro-op cache of Zen 3 at some addresses, which
 * costs a third. Five-limb products are short, and overlap with each other when inlined. */
#if PV_MULTIPLIER == 32
#define batch_mul fe4_mul_shared
#else
#define batch_mul fe4_mul
#endif

/* One step, on bit 0 of each lane of *bits. The sum of the two points does not depend on their
 * order, so in place of a swap it is enough to select the one to double. */
PV_NOINLINE void batch_step(batch_state *restrict s, const fe4 *x1, const vec *bits) {
  vec swap = s->swap ^ *bits;
  s->swap = *bits;

  fe4 a, b, c, d, aa, bb, da, cb, e, f;
  fe4_add(&a, &s->x2, &s->z2);
  fe4_sub(&b, &s->x2, &s->z2);
  fe4_add(&c, &s->x3, &s->z3);
  fe4_sub(&d, &s->x3, &s->z3);
  batch_mul(&da, &d, &a);
  batch_mul(&cb, &c, &b);

  fe4_select(&e, &swap, &c, &a);
  fe4_select(&f, &swap, &d, &b);
  fe4_sqr(&aa, &e);
  fe4_sqr(&bb, &f);

  fe4_add(&a, &da, &cb);
  fe4_sub(&b, &da, &cb);
  fe4_sqr(&s->x3, &a);
  fe4_sqr(&c, &b);

  fe4_sub(&e, &aa, &bb);
  fe4_add_a24_times(&f, &aa, &e);
  batch_mul(&s->x2, &aa, &bb);
  batch_mul(&s->z3, x1, &c);
  batch_mul(&s->z2, &e, &f);
}

/* The steps for the low `count` bits of each lane of *byte, from the highest down. */
static void batch_steps(batch_state *s, const fe4 *x1, const vec *byte, int count) {
  for (int i = count - 1; i >= 0; i--) {
    vec bits = *byte >> vec_splat((uint64_t)i);
    batch_step(s, x1, &bits);
  }
}

/* X25519 on a key and a u-coordinate for each lane. Clamping clears bit 0, so no swap is left over.
 */
PV_NOINLINE void x25519_batch_kernel(uint8_t out[LANES * FE_BYTES],
                                     const uint8_t keys[LANES * SCALAR_BYTES],
                                     const uint8_t u[LANES * FE_BYTES]) {
  fe4 x1;
  fe4_from_bytes(&x1, u);
  batch_state s = {.x3 = x1};
  s.x2.limb[0] = s.z3.limb[0] = VEC_SPLAT(LIMB_ONE);
  for (int i = SCALAR_BYTES - 1; i >= 0; i--) {
    uint64_t lanes[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
      lanes[lane] = clamped_byte(keys + SCALAR_BYTES * lane, i);
    vec byte = vec_load(lanes);
    batch_steps(&s, &x1, &byte, bits_in_byte(i));
  }
  ladder_output(out, &s.x2, &s.z2);
}

#endif
