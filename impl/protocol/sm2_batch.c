/* The batches of SM2, on digests and on messages. */
#define PV_CURVE sm2

#include "protocol/batch_calls.h"
#include "protocol/sm2_hashes.h"

provec_status pv_sm2_item_digest(uint8_t e[32], const pv_batch *call, size_t item,
                                 const pv_point *key) {
  (void)key;
  memcpy(e, (const uint8_t *)call->texts + 32 * item, 32);
  return PROVEC_OK;
}

static provec_status item_message(uint8_t e[32], const pv_batch *call, size_t item,
                                  const pv_point *key) {
  const provec_bytes *message = (const provec_bytes *)call->texts + item;
  const provec_sm2_private *own = call->private_object;
  const provec_sm2_public *object = own ? &own->public_key : call->public_object;
  uint8_t z[32];
  if (object)
    memcpy(z, object->identity, 32);
  else
    TRY(pv_sm2_identity(z, key, call->ids[item].data, call->ids[item].len));
  return pv_sm2_message_digest(e, z, message->data, message->len);
}

provec_status provec_sm2_sign_batch(uint8_t *signatures, provec_status *statuses,
                                    const uint8_t *private_keys, const provec_bytes *ids,
                                    const provec_bytes *messages, size_t count) {
  pv_batch call = {BATCH_OF(count, statuses), .out = signatures, .out_size = 64,
                   .scalars = private_keys,   .ids = ids,        .on_messages = true,
                   .digest = item_message,    .texts = messages, .is_hedged = true};
  return pv_run_batch(&call, pv_sign_round, signatures && private_keys && ids && messages);
}

provec_status provec_sm2_key_sign_batch(uint8_t *signatures, provec_status *statuses,
                                        const provec_sm2_private *key, const provec_bytes *messages,
                                        size_t count) {
  pv_batch call = {BATCH_OF(count, statuses), .out = signatures,   .out_size = 64,
                   .private_object = key,     .on_messages = true, .digest = item_message,
                   .texts = messages,         .is_hedged = true};
  return pv_run_batch(&call, pv_sign_round, signatures && key && messages);
}

provec_status provec_sm2_verify_batch_vartime(provec_status *statuses, const uint8_t *signatures,
                                              const provec_bytes *public_keys,
                                              const provec_bytes *ids, const provec_bytes *messages,
                                              size_t count) {
  pv_batch call = {
      BATCH_OF(count, statuses), .signatures = signatures, .points = public_keys, .ids = ids,
      .on_messages = true,       .digest = item_message,   .texts = messages};
  return pv_run_batch(&call, pv_verify_round_vartime, signatures && public_keys && ids && messages);
}

provec_status provec_sm2_key_verify_batch_vartime(provec_status *statuses,
                                                  const uint8_t *signatures,
                                                  const provec_sm2_public *key,
                                                  const provec_bytes *messages, size_t count) {
  pv_batch call = {BATCH_OF(count, statuses), .signatures = signatures, .public_object = key,
                   .on_messages = true,       .digest = item_message,   .texts = messages};
  return pv_run_batch(&call, pv_verify_round_vartime, signatures && key && messages);
}
