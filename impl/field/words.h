/* A 256-bit number as four words, the least significant first. */
#ifndef PROVEC_FIELD_WORDS_H
#define PROVEC_FIELD_WORDS_H

#include "base/bytes.h"

__extension__ typedef unsigned __int128 double_word;

static inline void words_from_bytes(uint64_t out[4], const uint8_t bytes[32]) {
  PV_UNROLL
  for (int i = 0; i < 4; i++)
    out[i] = load64_be(&bytes[24 - 8 * i]);
}

static inline void words_to_bytes(uint8_t bytes[32], const uint64_t a[4]) {
  PV_UNROLL
  for (int i = 0; i < 4; i++)
    store64_be(&bytes[24 - 8 * i], a[i]);
}

/* out = a + (b & mask), modulo 2^256. Gives the carry. */
static inline uint64_t words_add_masked(uint64_t out[4], const uint64_t a[4], const uint64_t b[4],
                                        uint64_t mask) {
  double_word sum = 0;
  PV_UNROLL
  for (int i = 0; i < 4; i++) {
    sum = (sum >> 64) + a[i] + (b[i] & mask);
    out[i] = (uint64_t)sum;
  }
  return (uint64_t)(sum >> 64);
}

/* out = a - b, modulo 2^256. Gives 1 if a < b, otherwise 0. */
PV_INLINE uint64_t words_sub(uint64_t out[4], const uint64_t a[4], const uint64_t b[4]) {
  uint64_t borrow = 0;
  PV_UNROLL
  for (int i = 0; i < 4; i++) {
    double_word difference = (double_word)a[i] - b[i] - borrow;
    out[i] = (uint64_t)difference;
    borrow = (uint64_t)(difference >> 64) & 1;
  }
  return borrow;
}

/* Adds a * b + carry to `word` and gives what overflows. */
PV_INLINE uint64_t word_mul_add(uint64_t *word, uint64_t a, uint64_t b, uint64_t carry) {
  double_word sum = (double_word)a * b + *word + carry;
  *word = (uint64_t)sum;
  return (uint64_t)(sum >> 64);
}

/* Adds a * b to `sum` and gives what overflows. */
PV_INLINE uint64_t words_mul_add(uint64_t sum[4], const uint64_t a[4], uint64_t b) {
  uint64_t carry = 0;
  PV_UNROLL
  for (int i = 0; i < 4; i++)
    carry = word_mul_add(&sum[i], a[i], b, carry);
  return carry;
}

/* low + 2^256 * high = a * b. */
PV_INLINE void words_mul(uint64_t low[4], uint64_t high[4], const uint64_t a[4],
                         const uint64_t b[4]) {
  uint64_t product[8] = {0};
  PV_UNROLL
  for (int i = 0; i < 4; i++)
    product[i + 4] = words_mul_add(&product[i], a, b[i]);
  PV_UNROLL
  for (int i = 0; i < 4; i++) {
    low[i] = product[i];
    high[i] = product[i + 4];
  }
}

#endif
