/* Defines the batch calls that both curves have, for PV_CURVE. */
#include "protocol/signature_batch.h"

#define BATCH_OF(items, results)                                                                   \
  .group = &PV_OF_CURVE(group), .scheme = &PV_OF_CURVE(scheme), .count = (items),                  \
  .statuses = (results)

/* What an array of digests is made of. The including file defines how to read one. */
typedef provec_bytes pv_p256_digest;
typedef uint8_t pv_sm2_digest;
provec_status PV_OF_CURVE(item_digest)(uint8_t e[32], const pv_batch *call, size_t item);

/* It also defines this, with the hash of its scheme. */
void PV_OF_CURVE(hash_seeds)(uint8_t *nonces, const uint8_t *seeds, size_t count);

provec_status PV_CALL(mult_batch)(uint8_t *out, size_t *out_lens, provec_status *statuses,
                                  const uint8_t *scalars, const provec_bytes *points,
                                  size_t count) {
  pv_batch call = {BATCH_OF(count, statuses), .out = out,         .out_size = POINT_BYTES,
                   .out_lens = out_lens,      .scalars = scalars, .points = points};
  return pv_run_batch(&call, pv_product_round, out && out_lens && scalars && points);
}

provec_status PV_CALL(sign_digest_batch)(uint8_t *signatures, provec_status *statuses,
                                         const uint8_t *private_keys,
                                         const PV_OF_CURVE(digest) * digests, size_t count) {
  pv_batch call = {BATCH_OF(count, statuses),
                   .out = signatures,
                   .out_size = 64,
                   .scalars = private_keys,
                   .digest = PV_OF_CURVE(item_digest),
                   .texts = digests,
                   .hash_seeds = PV_OF_CURVE(hash_seeds)};
  return pv_run_batch(&call, pv_sign_round, signatures && private_keys && digests);
}

provec_status PV_CALL(key_sign_digest_batch)(uint8_t *signatures, provec_status *statuses,
                                             const PV_CALL(private) * key,
                                             const PV_OF_CURVE(digest) * digests, size_t count) {
  pv_batch call = {BATCH_OF(count, statuses),
                   .out = signatures,
                   .out_size = 64,
                   .private_object = key,
                   .digest = PV_OF_CURVE(item_digest),
                   .texts = digests,
                   .hash_seeds = PV_OF_CURVE(hash_seeds)};
  return pv_run_batch(&call, pv_sign_round, signatures && key && digests);
}

provec_status PV_JOIN(PV_JOIN(provec_hazardous, PV_CURVE),
                      sign_digest_batch)(uint8_t *signatures, provec_status *statuses,
                                         const uint8_t *private_keys,
                                         const PV_OF_CURVE(digest) * digests, const uint8_t *nonces,
                                         size_t count) {
  pv_batch call = {BATCH_OF(count, statuses), .out = signatures, .out_size = 64,
                   .scalars = private_keys,   .nonces = nonces,  .digest = PV_OF_CURVE(item_digest),
                   .texts = digests};
  return pv_run_batch(&call, pv_sign_round, signatures && private_keys && nonces && digests);
}

provec_status PV_CALL(verify_digest_batch_vartime)(provec_status *statuses,
                                                   const uint8_t *signatures,
                                                   const provec_bytes *public_keys,
                                                   const PV_OF_CURVE(digest) * digests,
                                                   size_t count) {
  pv_batch call = {BATCH_OF(count, statuses), .signatures = signatures, .points = public_keys,
                   .digest = PV_OF_CURVE(item_digest), .texts = digests};
  return pv_run_batch(&call, pv_verify_round_vartime, signatures && public_keys && digests);
}

provec_status PV_CALL(key_verify_digest_batch_vartime)(provec_status *statuses,
                                                       const uint8_t *signatures,
                                                       const PV_CALL(public) * key,
                                                       const PV_OF_CURVE(digest) * digests,
                                                       size_t count) {
  pv_batch call = {BATCH_OF(count, statuses), .signatures = signatures, .public_object = key,
                   .digest = PV_OF_CURVE(item_digest), .texts = digests};
  return pv_run_batch(&call, pv_verify_round_vartime, signatures && key && digests);
}
