/* What SM3 and SHA-2 share: big-endian words, and padding the last block. */
#ifndef PROVEC_HASH_BLOCKS_H
#define PROVEC_HASH_BLOCKS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/bytes.h"
#include "base/compiler.h"

PV_INLINE uint32_t load32_be(const uint8_t bytes[4]) {
  return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

PV_INLINE void store32_be(uint8_t bytes[4], uint32_t word) {
  PV_UNROLL
  for (int i = 0; i < 4; i++)
    bytes[i] = (uint8_t)(word >> (24 - 8 * i));
}

/* Pads a message of `length` < 2^61 bytes, whose last `used` < `block_bytes` bytes start `tail`.
 * The length field takes an eighth of a block. Returns the size of the padded tail: one block or
 * two. */
static inline size_t pad_tail(uint8_t *tail, size_t used, size_t block_bytes, uint64_t length) {
  size_t size = used < block_bytes - block_bytes / 8 ? block_bytes : 2 * block_bytes;
  tail[used] = 0x80;
  memset(tail + used + 1, 0, size - used - 1);
  uint8_t bits[8]; /* GCC would store straight into the tail one byte at a time */
  store64_be(bits, length << 3);
  memcpy(tail + size - 8, bits, 8);
  return size;
}

#endif
