/* The batches of P-256. */
#define PV_CURVE p256

#include "protocol/batch_calls.h"
#include "protocol/ecdsa.h"

/* As in the single calls, a digest is looked at before its key. */
void pv_p256_digests(uint8_t *es, provec_status *statuses, const pv_items *items,
                     const pv_context *context, const pv_point *keys) {
  (void)keys;
  PV_EACH_ITEM(i, items->count) {
    const provec_bytes *digest = &items->texts[i];
    provec_status status = context->has_nonces
                               ? pv_digest_to_number(es + 32 * i, digest->data, digest->len)
                               : pv_hash_to_number(es + 32 * i, digest->data, digest->len);
    statuses[i] = first_failure(status, statuses[i]);
  }
}

void pv_p256_hash_seeds(uint8_t *nonces, const uint8_t *seeds, size_t count) {
  memset(nonces, 0, (size_t)PV_ROUND * 32);
  PV_EACH_ITEM(i, count) {
    pv_p256_scheme.hash(nonces + 32 * i, seeds + SEED_BYTES * i, SEED_BYTES);
  }
}
