/* Lane-wise elements to and from numbers of 256 bits: as four vectors of words, least significant
 * first, or as 32 big-endian bytes for each lane. A number that is read may be p or more. Operands
 * are loose and results tight. */
#ifndef PROVEC_FIELD_FEV_BYTES_H
#define PROVEC_FIELD_FEV_BYTES_H

#include <stddef.h>

#include "base/bytes.h"
#include "field/fev_arithmetic.h"

/* The limbs of words * 2^shift, for a shift of 0 or 1. */
PV_INLINE void fev_unpack(fev *r, const vec words[4], int shift) {
  r->limb[0] = (words[0] << vec_splat((uint64_t)shift)) & FEV_LIMB_MASK;
  PV_UNROLL
  for (int i = 1; i < FEV_LIMBS; i++) {
    uint64_t start = (uint64_t)(FEV_LIMB_BITS * i - shift), j = start / 64, offset = start % 64;
    vec limb = words[j] >> vec_splat(offset);
    if (j < 3 && offset + FEV_LIMB_BITS > 64)
      limb |= words[j + 1] << vec_splat(64 - offset);
    r->limb[i] = limb & FEV_LIMB_MASK;
  }
}

/* r = words / 2^260, which takes no product. Tables store elements so, for both layouts. */
PV_INLINE void fev_from_stored(fev *r, const vec words[4]) {
  fev_unpack(r, words, FEV_LIMBS * FEV_LIMB_BITS - 260);
}

PV_NOINLINE void fev_from_words(fev *r, const vec words[4]) {
  fev plain;
  fev_unpack(&plain, words, 0);
  fev_mul(r, &plain, &FEV_R);
}

PV_NOINLINE void fev_from_bytes(fev *r, const uint8_t bytes[LANES * 32]) {
  vec words[4];
  for (size_t j = 0; j < 4; j++) {
    uint64_t row[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
      row[lane] = load64_be(bytes + 32 * lane + 24 - 8 * j);
    words[j] = vec_load(row);
  }
  fev_from_words(r, words);
}

/* t = a, below 2p, and u = t + 2^256 - p. In both, every limb is below its radix. */
PV_INLINE void fev_add_gap(fev *t, fev *u, const fev *a) {
  fev_carry(t, a);
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++)
    u->limb[i] = t->limb[i] + FEV_GAP.limb[i];
  fev_carry_chain(t);
  fev_carry_chain(u);
}

/* The least number that is congruent to the limbs of a, with no division by R. */
PV_NOINLINE void fev_least(vec words[4], const fev *a) {
  fev t, u;
  fev_add_gap(&t, &u, a);
  vec over = -(u.limb[FEV_TOP] >> FEV_TOP_BITS); /* t is p or more */

  words[0] = words[1] = words[2] = words[3] = VEC_SPLAT(0);
  PV_UNROLL
  for (uint64_t i = 0; i < FEV_LIMBS; i++) {
    uint64_t j = FEV_LIMB_BITS * i / 64, offset = FEV_LIMB_BITS * i % 64;
    vec limb = vec_select(over, u.limb[i], t.limb[i]);
    words[j] |= limb << vec_splat(offset);
    if (j < 3 && offset + FEV_LIMB_BITS > 64)
      words[j + 1] |= limb >> vec_splat(64 - offset);
  }
}

/* *mask is all ones in the lanes where a is 0, and 0 in the others. */
PV_INLINE void fev_is_zero(vec *mask, const fev *a) {
  vec words[4];
  fev_least(words, a);
  vec any = words[0] | words[1] | words[2] | words[3];
  *mask = -((~any & (any - VEC_SPLAT(1))) >> 63);
}

/* The least number that stands for each lane. */
PV_NOINLINE void fev_to_bytes(uint8_t bytes[LANES * 32], const fev *a) {
  static const fev inverse_of_r = {{FEV_LIMB(1)}};
  fev plain;
  vec words[4];
  fev_mul(&plain, a, &inverse_of_r);
  fev_least(words, &plain);
  for (size_t lane = 0; lane < LANES; lane++)
    for (size_t j = 0; j < 4; j++)
      store64_be(bytes + 32 * lane + 24 - 8 * j, words[j][lane]);
}

#endif
