/* The batches of ECDSA. */
#define PV_CURVE p256

#include "protocol/batch_calls.h"
#include "protocol/ecdsa.h"

provec_status pv_p256_item_digest(uint8_t e[32], const pv_batch *call, size_t item) {
  const provec_bytes *digest = (const provec_bytes *)call->texts + item;
  if (call->nonces) /* the hazardous call */
    return pv_digest_to_number(e, digest->data, digest->len);
  return pv_hash_to_number(e, digest->data, digest->len);
}

void pv_p256_hash_seeds(uint8_t *nonces, const uint8_t *seeds, size_t count) {
  for (size_t i = 0; i < count; i++)
    pv_p256_scheme.hash(nonces + 32 * i, seeds + SEED_BYTES * i, SEED_BYTES);
}
