/* Deterministic nonces for ECDSA on P-256, from a known hash. */
#ifndef PROVEC_PROTOCOL_RFC6979_H
#define PROVEC_PROTOCOL_RFC6979_H

#include "hash/sha2.h"

/* K and V, each of the size of a digest. */
typedef struct {
  uint8_t key[SHA2_MAX_BYTES], value[SHA2_MAX_BYTES];
} pv_rfc6979;

void pv_rfc6979_start(pv_rfc6979 *g, provec_hash hash, const uint8_t d[32], const uint8_t e[32]);

/* Candidate i, after all before it. */
void pv_rfc6979_nonce(uint8_t k[32], pv_rfc6979 *g, provec_hash hash, int i);

#endif
