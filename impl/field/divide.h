/* Division in GF(2^255 - 19), with which every X25519 kernel ends. */
#ifndef PROVEC_FIELD_DIVIDE_H
#define PROVEC_FIELD_DIVIDE_H

#include <stdint.h>

/* out = x / z, or 0 if p divides z, in constant time. Numbers are little-endian. x and z may be any
 * 256 bits, and out is below p. */
void pv_x25519_divide(uint8_t out[32], const uint8_t x[32], const uint8_t z[32]);

#endif
