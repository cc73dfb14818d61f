/* SM3 inside the library: the public calls without their checks and their wiping of the stack. */
#ifndef PROVEC_HASH_SM3_H
#define PROVEC_HASH_SM3_H

#include "base/bytes.h"
#include "provec.h"

enum { SM3_BLOCK_BYTES = 64 };

/* The compression function CF: folds one block into the chaining value. */
void pv_sm3_compress(uint32_t chain[8], const uint8_t block[SM3_BLOCK_BYTES]);

/* The digest that a last chaining value stands for. */
static inline void sm3_store_digest(uint8_t digest[32], const uint32_t chain[8]) {
  for (size_t i = 0; i < 8; i += 2) /* in pairs: GCC vectorises eight store32_be badly */
    store64_be(digest + 4 * i, (uint64_t)chain[i] << 32 | chain[i + 1]);
}

void pv_sm3_init(provec_sm3_state *state);
void pv_sm3_update(provec_sm3_state *state, const uint8_t *data, size_t data_len);

/* The digest of what the state has absorbed. The state can go on absorbing. */
void pv_sm3_digest(uint8_t digest[32], const provec_sm3_state *state);

void pv_sm3(uint8_t digest[32], const uint8_t *message, size_t message_len);

#endif
