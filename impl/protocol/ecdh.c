/* ECDH (SP 800-56A, 5.7.1.2), for one secret and for a batch. */
#include "protocol/ecdh.h"

static provec_status shared_secret(uint8_t secret[32], const uint8_t shared[POINT_BYTES]) {
  memcpy(secret, shared + 1, 32);
  return pv_verdict(!is_infinity(shared)) ? PROVEC_OK : PROVEC_ERR_POINT_INFINITY;
}

PV_WORKER provec_status pv_ecdh(const pv_group *group, uint8_t secret[32], const pv_given *key,
                                const pv_given *peer_key) {
  if (!secret || is_absent(key) || is_absent(peer_key))
    return PROVEC_ERR_NULL;
  pv_secret own;
  pv_point peer;
  uint8_t shared[POINT_BYTES];
  TRY(pv_take_secret(group, &own, key));
  TRY(pv_take_point(group, &peer, peer_key));
  TRY(pv_mult(group->table, shared, own.d, &peer));
  return shared_secret(secret, shared);
}

void pv_ecdh_round(pv_results *results, const pv_items *items, const void *shared) {
  const pv_context *context = shared;
  pv_secret keys[PV_ROUND] = {0};
  pv_point peers[PV_ROUND] = {0};
  uint8_t products[PV_ROUND * POINT_BYTES] = {0};
  provec_status *statuses = results->statuses;
  PV_EACH_ITEM(i, items->count) {
    provec_status own = pv_item_secret(&keys[i], items, context, i);
    statuses[i] = first_failure(own, pv_item_point(&peers[i], items, context, i));
  }
  pv_mult_round(context->group->table, products, (const uint8_t *)keys, peers, items->count);
  PV_EACH_ITEM(i, items->count) {
    uint8_t *secret = results->out + 32 * i;
    provec_status status = shared_secret(secret, products + POINT_BYTES * i);
    statuses[i] = zero_on_failure(first_failure(statuses[i], status), secret, 32);
  }
}
