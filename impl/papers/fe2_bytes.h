/* The canonical form of field elements, and their 32 big-endian bytes. */
#ifndef PROVEC_PAPERS_FE2_BYTES_H
#define PROVEC_PAPERS_FE2_BYTES_H

#include "base/bytes.h"
#include "curve/point_form.h"
#include "papers/fe2_arithmetic.h"

/* The bits of the top limb that lie below 2^256. */
enum { FE2_TOP_BITS = 256 - 9 * FE2_LIMB_BITS };
#define FE2_TOP_MASK ((UINT64_C(1) << FE2_TOP_BITS) - 1)

/* r = (a + times * (2^256 - p)) mod 2^256, in limbs of 26 bits. Returns what lay above 2^256. */
PV_INLINE uint64_t limbs_add_gap(uint64_t r[FE2_LIMBS], const uint64_t a[FE2_LIMBS],
                                 uint64_t times) {
  uint64_t carry = 0;
  PV_UNROLL
  for (int i = 0; i < FE2_LIMBS; i++) {
    uint64_t sum = a[i] + (times & UINT32_MAX) * FE2_GAP.pair[i / 2][i % 2] + carry;
    int bits = i < FE2_LIMBS - 1 ? FE2_LIMB_BITS : FE2_TOP_BITS;
    r[i] = sum & ((UINT64_C(1) << bits) - 1);
    carry = sum >> bits;
  }
  return carry;
}

/* The 26-bit limbs of the least number that stands for one side of a. */
PV_NOINLINE void fe2_canonical(uint64_t r[FE2_LIMBS], const fe2 *a, int side) {
  uint64_t t[FE2_LIMBS];
  PV_UNROLL
  for (int i = 0; i < FE2_LIMBS; i++)
    t[i] = a->pair[i / 2][2 * side + i % 2];

  /* With q = a / 2^256 as the top limb tells it, a - qp is below 2p. It is p or more exactly if
   * adding 2^256 - p once more carries. */
  uint64_t q = t[FE2_LIMBS - 1] >> FE2_TOP_BITS;
  t[FE2_LIMBS - 1] &= FE2_TOP_MASK;
  uint64_t over = limbs_add_gap(r, t, q + 1);
  limbs_add_gap(r, t, q + over);
}

/* 1 if the side of a that `side` names is 0 modulo p, otherwise 0. */
PV_INLINE uint64_t fe2_is_zero(const fe2 *a, int side) {
  uint64_t limbs[FE2_LIMBS], any = 0;
  fe2_canonical(limbs, a, side);
  PV_UNROLL
  for (int i = 0; i < FE2_LIMBS; i++)
    any |= limbs[i];
  return word_is_zero(any);
}

/* The bytes of the least number that stands for one side of a. */
PV_NOINLINE void fe2_side_to_bytes(uint8_t bytes[32], const fe2 *a, int side) {
  uint64_t limbs[FE2_LIMBS], words[4] = {0};
  fe2_canonical(limbs, a, side);
  PV_UNROLL
  for (int i = 0; i < FE2_LIMBS; i++) {
    int word = FE2_LIMB_BITS * i / 64, shift = FE2_LIMB_BITS * i % 64;
    words[word] |= limbs[i] << shift;
    if (shift > 64 - FE2_LIMB_BITS && word < 3)
      words[word + 1] |= limbs[i] >> (64 - shift);
  }
  PV_UNROLL
  for (int i = 0; i < 4; i++)
    store64_be(bytes + 24 - 8 * i, words[i]);
}

/* The bytes of side 0, then those of side 1. */
PV_INLINE void fe2_to_bytes(uint8_t bytes[64], const fe2 *a) {
  fe2_side_to_bytes(bytes, a, 0);
  fe2_side_to_bytes(bytes + 32, a, 1);
}

/* Limb i of a number of four words, least significant first. */
PV_INLINE uint64_t limb_of_words(const uint64_t words[4], int i) {
  int word = FE2_LIMB_BITS * i / 64, shift = FE2_LIMB_BITS * i % 64;
  uint64_t limb = words[word] >> shift;
  if (shift > 64 - FE2_LIMB_BITS && word < 3)
    limb |= words[word + 1] << (64 - shift);
  return limb & FE2_LIMB_MASK;
}

/* r = (a, b), for any two numbers of four words, least significant first. */
PV_INLINE void fe2_from_words(fe2 *r, const uint64_t a[4], const uint64_t b[4]) {
  PV_UNROLL
  for (int i = 0; i < FE2_PAIRS; i++)
    r->pair[i] = vec_of(limb_of_words(a, 2 * i), limb_of_words(a, 2 * i + 1),
                        limb_of_words(b, 2 * i), limb_of_words(b, 2 * i + 1));
}

/* r = (the first 32 bytes, the last 32 bytes). Either number may be p or more. */
PV_NOINLINE void fe2_from_bytes(fe2 *r, const uint8_t bytes[64]) {
  uint64_t a[4], b[4];
  PV_UNROLL
  for (int i = 0; i < 4; i++) {
    a[i] = load64_be(bytes + 24 - 8 * i);
    b[i] = load64_be(bytes + 56 - 8 * i);
  }
  fe2_from_words(r, a, b);
}

/* The 65 bytes of the point xy if `finite` is 1, and those of infinity if it is 0. */
PV_NOINLINE void point_to_bytes(uint8_t out[POINT_BYTES], const fe2 *xy, uint64_t finite) {
  out[0] = POINT_UNCOMPRESSED;
  fe2_to_bytes(out + 1, xy);
  uint8_t mask = (uint8_t)mask_of_bit(finite);
  for (int i = 0; i < POINT_BYTES; i++)
    out[i] &= mask;
}

#endif
