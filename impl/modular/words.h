/* A 256-bit number as four words, the least significant first. */
#ifndef PROVEC_MODULAR_WORDS_H
#define PROVEC_MODULAR_WORDS_H

#include "core/bytes.h"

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

#endif
