/* A 256-bit number as four words, the least significant first. */
#ifndef PROVEC_MODULAR_WORDS_H
#define PROVEC_MODULAR_WORDS_H

#include "core/bytes.h"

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

#endif
