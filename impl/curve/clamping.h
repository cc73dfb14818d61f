/* The bits of an X25519 private key, as the kernels read them. */
#ifndef PROVEC_CURVE_CLAMPING_H
#define PROVEC_CURVE_CLAMPING_H

#include <stdint.h>

enum { SCALAR_BYTES = 32 };

/* Byte i of a private key, clamped as in RFC 7748. Bit 255 stays, because no ladder reads it. */
static inline uint64_t clamped_byte(const uint8_t key[SCALAR_BYTES], int i) {
  uint64_t byte = key[i];
  return i == 0 ? byte & 248 : i == SCALAR_BYTES - 1 ? byte | 64 : byte;
}

/* How many bits of byte i a ladder reads. */
static inline int bits_in_byte(int i) {
  return i == SCALAR_BYTES - 1 ? 7 : 8;
}

#endif
