/* The batches of SM2, on digests and on messages. */
#define PV_CURVE sm2

#include "protocol/batch_calls.h"
#include "protocol/sm2_hashes.h"
#include "protocol/sm3_many.h"

provec_status pv_sm2_item_digest(uint8_t e[32], const pv_batch *call, size_t item) {
  memcpy(e, (const uint8_t *)call->texts + 32 * item, 32);
  return PROVEC_OK;
}

void pv_sm2_hash_seeds(uint8_t *nonces, const uint8_t *seeds, size_t count) {
  provec_sm3_state states[PV_ROUND];
  provec_bytes texts[PV_ROUND];
  for (size_t i = 0; i < count; i++) {
    pv_sm3_init(&states[i]);
    texts[i] = (provec_bytes){seeds + SEED_BYTES * i, SEED_BYTES};
  }
  pv_sm3_digest_many(nonces, states, texts, count);
}

/* The Z of each key and ID, and the verdict on the ID. A bad one gets a meaningless Z. */
static void round_identities(uint8_t *zs, provec_status *verdicts, const pv_point *keys,
                             const provec_bytes *ids, size_t count) {
  provec_sm3_state states[PV_ROUND] = {0};
  provec_bytes texts[PV_ROUND] = {0};
  for (size_t i = 0; i < count; i++) {
    verdicts[i] = pv_sm2_start_identity(&states[i], ids[i].data, ids[i].len);
    texts[i] = (provec_bytes){keys[i].bytes + 1, 64};
  }
  pv_sm3_digest_many(zs, states, texts, count);
}

/* e = SM3(Z || message) for each item. */
static void round_message_digests(uint8_t *es, const uint8_t *zs, const provec_bytes *messages,
                                  size_t count) {
  provec_sm3_state states[PV_ROUND];
  for (size_t i = 0; i < count; i++) {
    pv_sm3_init(&states[i]);
    pv_sm3_update(&states[i], zs + 32 * i, 32);
  }
  pv_sm3_digest_many(es, states, messages, count);
}

static void hash_messages(uint8_t *es, const pv_batch *call, size_t first, const pv_point *keys,
                          size_t count) {
  const provec_sm2_private *own = call->private_object;
  const provec_sm2_public *object = own ? &own->public_key : call->public_object;
  provec_status verdicts[PV_ROUND] = {PROVEC_OK}, *statuses = call->statuses + first;
  uint8_t zs[PV_ROUND * 32];
  if (object)
    for (size_t i = 0; i < count; i++)
      memcpy(zs + 32 * i, object->identity, 32);
  else
    round_identities(zs, verdicts, keys, call->ids + first, count);

  provec_bytes messages[PV_ROUND];
  for (size_t i = 0; i < count; i++) {
    messages[i] = ((const provec_bytes *)call->texts)[first + i];
    if (verdicts[i] == PROVEC_OK && is_missing(messages[i].data, messages[i].len))
      verdicts[i] = PROVEC_ERR_NULL;
    if (verdicts[i] != PROVEC_OK)
      messages[i].len = 0;
    statuses[i] = first_failure(statuses[i], verdicts[i]);
  }
  round_message_digests(es, zs, messages, count);
}

static provec_status digest_round(const pv_batch *call, size_t first, size_t count) {
  pv_point keys[PV_ROUND] = {0};
  provec_status *statuses = call->statuses + first;
  uint8_t *digests = call->out + 32 * first;
  for (size_t i = 0; i < count; i++)
    statuses[i] = pv_item_point(call, &keys[i], first + i);
  hash_messages(digests, call, first, keys, count);
  for (size_t i = 0; i < count; i++)
    zero_on_failure(statuses[i], digests + 32 * i, 32);
  return PROVEC_OK;
}

provec_status provec_sm2_digest_batch(uint8_t *digests, provec_status *statuses,
                                      const provec_bytes *public_keys, const provec_bytes *ids,
                                      const provec_bytes *messages, size_t count) {
  pv_batch call = {BATCH_OF(count, statuses), .out = digests, .out_size = 32,
                   .points = public_keys,     .ids = ids,     .texts = messages};
  return pv_run_batch(&call, digest_round, digests && public_keys && ids && messages);
}

provec_status provec_sm2_sign_batch(uint8_t *signatures, provec_status *statuses,
                                    const uint8_t *private_keys, const provec_bytes *ids,
                                    const provec_bytes *messages, size_t count) {
  pv_batch call = {BATCH_OF(count, statuses),
                   .out = signatures,
                   .out_size = 64,
                   .scalars = private_keys,
                   .ids = ids,
                   .hash_messages = hash_messages,
                   .texts = messages,
                   .hash_seeds = pv_sm2_hash_seeds};
  return pv_run_batch(&call, pv_sign_round, signatures && private_keys && ids && messages);
}

provec_status provec_sm2_key_sign_batch(uint8_t *signatures, provec_status *statuses,
                                        const provec_sm2_private *key, const provec_bytes *messages,
                                        size_t count) {
  pv_batch call = {BATCH_OF(count, statuses),
                   .out = signatures,
                   .out_size = 64,
                   .private_object = key,
                   .hash_messages = hash_messages,
                   .texts = messages,
                   .hash_seeds = pv_sm2_hash_seeds};
  return pv_run_batch(&call, pv_sign_round, signatures && key && messages);
}

provec_status provec_sm2_verify_batch_vartime(provec_status *statuses, const uint8_t *signatures,
                                              const provec_bytes *public_keys,
                                              const provec_bytes *ids, const provec_bytes *messages,
                                              size_t count) {
  pv_batch call = {BATCH_OF(count, statuses),      .signatures = signatures,
                   .points = public_keys,          .ids = ids,
                   .hash_messages = hash_messages, .texts = messages};
  return pv_run_batch(&call, pv_verify_round_vartime, signatures && public_keys && ids && messages);
}

provec_status provec_sm2_key_verify_batch_vartime(provec_status *statuses,
                                                  const uint8_t *signatures,
                                                  const provec_sm2_public *key,
                                                  const provec_bytes *messages, size_t count) {
  pv_batch call = {BATCH_OF(count, statuses), .signatures = signatures, .public_object = key,
                   .hash_messages = hash_messages, .texts = messages};
  return pv_run_batch(&call, pv_verify_round_vartime, signatures && key && messages);
}
