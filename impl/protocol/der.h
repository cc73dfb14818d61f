/* DER for signatures and for the head of an SM2 ciphertext: all that precedes the bytes of C2.
 *
 * Every buffer has a fixed size and is padded with zeros. The readers are strict by construction:
 * they pick the values out without checking anything, encode them again, and compare. */
#ifndef PROVEC_PROTOCOL_DER_H
#define PROVEC_PROTOCOL_DER_H

#include "provec.h"

enum { DER_HEAD_BYTES = PROVEC_SM2_MAX_OVERHEAD_BYTES };

/* Writes the head for C1 = x || y, C3, and a C2 of at most PROVEC_SM2_MAX_MESSAGE_BYTES. Returns
 * its length. */
size_t pv_der_put_head(uint8_t head[DER_HEAD_BYTES], const uint8_t c1[64], const uint8_t c3[32],
                       size_t c2_len);

/* Reads C1 and C3 from the first bytes of a ciphertext of `total_len` bytes. Returns the length of
 * the head, or 0 if the ciphertext is not strict DER. */
size_t pv_der_get_head(uint8_t c1[64], uint8_t c3[32], const uint8_t start[DER_HEAD_BYTES],
                       size_t total_len);

#endif
