/* Words to and from bytes, on a machine of either byte order. */
#ifndef PROVEC_BASE_BYTES_H
#define PROVEC_BASE_BYTES_H

#include <stdint.h>

#include "base/compiler.h"

static inline uint64_t load64_le(const uint8_t bytes[8]) {
  uint64_t word = 0;
  PV_UNROLL
  for (int i = 0; i < 8; i++)
    word |= (uint64_t)bytes[i] << (8 * i);
  return word;
}

static inline void store64_le(uint8_t bytes[8], uint64_t word) {
  PV_UNROLL
  for (int i = 0; i < 8; i++)
    bytes[i] = (uint8_t)(word >> (8 * i));
}

static inline uint64_t load64_be(const uint8_t bytes[8]) {
  uint64_t word = 0;
  PV_UNROLL
  for (int i = 0; i < 8; i++)
    word |= (uint64_t)bytes[i] << (56 - 8 * i);
  return word;
}

static inline void store64_be(uint8_t bytes[8], uint64_t word) {
  PV_UNROLL
  for (int i = 0; i < 8; i++)
    bytes[i] = (uint8_t)(word >> (56 - 8 * i));
}

#endif
