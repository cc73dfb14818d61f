/* fe4 elements to and from bytes: 32 little-endian bytes for each lane, one lane after another. */
#ifndef PROVEC_FIELD_FE4_BYTES_H
#define PROVEC_FIELD_FE4_BYTES_H

#include <stddef.h>

#include "base/bytes.h"
#include "field/fe4.doubles.h"
#include "field/fe4.h"

enum { FE_BYTES = 32, FE_WORDS = 4 };

/* Takes 255 bits for each lane, lowest word first, and ignores the last. The result is carried. */
PV_INLINE void fe4_from_words(fe4 *r, const vec words[FE_WORDS]) {
  PV_UNROLL
  for (size_t i = 0; i < LIMBS; i++) {
    size_t j = LIMB_BITS * i / 64, shift = LIMB_BITS * i % 64;
    vec limb = words[j] >> vec_splat(shift);
    if (i < TOP && shift + LIMB_BITS > 64)
      limb |= words[j + 1] << vec_splat(64 - shift);
    r->limb[i] = limb & (i == TOP ? TOP_MASK : LIMB_MASK);
  }
#if PV_MULTIPLIER == 53
  fe4_from_digits(r);
#endif
}

/* Reads 255 bits for each lane and ignores the last. The result is carried. */
static void fe4_from_bytes(fe4 *r, const uint8_t bytes[LANES * FE_BYTES]) {
  vec words[FE_WORDS];
  for (size_t j = 0; j < FE_WORDS; j++) {
    uint64_t lanes[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
      lanes[lane] = load64_le(bytes + FE_BYTES * lane + 8 * j);
    words[j] = vec_load(lanes);
  }
  fe4_from_words(r, words);
}

/* r = a, below p, in integer limbs below their radix. a is carried, and so below 2p. */
static void fe4_canonical(fe4 *r, const fe4 *a) {
#if PV_MULTIPLIER == 53
  fe4 digits;
  fe4_to_digits(&digits, a);
  a = &digits;
#endif
  vec excess = a->limb[0] + WRAP; /* becomes 1 if a + 19 reaches 2^255, otherwise 0 */
  for (int i = 1; i < LIMBS; i++)
    excess = a->limb[i] + (excess >> LIMB_BITS);
  excess >>= TOP_BITS;

  *r = *a;
  r->limb[0] += vec_mul32(excess, WRAP);
  for (int i = 0; i < TOP; i++)
    fe4_carry_limb(r, i);
  r->limb[TOP] &= TOP_MASK;
}

/* Writes the least residue of each lane. a is carried. */
static void fe4_to_bytes(uint8_t bytes[LANES * FE_BYTES], const fe4 *a) {
  fe4 least;
  fe4_canonical(&least, a);
  vec words[FE_WORDS] = {VEC_SPLAT(0), VEC_SPLAT(0), VEC_SPLAT(0), VEC_SPLAT(0)};
  PV_UNROLL
  for (size_t i = 0; i < LIMBS; i++) {
    size_t j = LIMB_BITS * i / 64, shift = LIMB_BITS * i % 64;
    words[j] |= least.limb[i] << vec_splat(shift);
    if (i < TOP && shift + LIMB_BITS > 64)
      words[j + 1] |= least.limb[i] >> vec_splat(64 - shift);
  }
  for (size_t lane = 0; lane < LANES; lane++)
    for (size_t j = 0; j < FE_WORDS; j++)
      store64_le(bytes + FE_BYTES * lane + 8 * j, VEC_AT(words[j], lane));
}

#endif
