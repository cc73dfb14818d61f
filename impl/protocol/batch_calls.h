/* Defines the batch calls that both curves have, for PV_CURVE. */
#include "protocol/ecdh.h"
#include "protocol/signature_batch.h"

#define CONTEXT(...)                                                                               \
  (&(const pv_context){.group = &PV_OF_CURVE(group), .scheme = &PV_OF_CURVE(scheme), __VA_ARGS__})

#define SIGNATURES .out = signatures, .out_size = 64
#define HEDGED .hash_seeds = PV_OF_CURVE(hash_seeds)

/* What an array of digests is made of, and where a batch has it. */
typedef provec_bytes pv_p256_digest;
typedef uint8_t pv_sm2_digest;
#define DIGESTS_OF_p256 .texts = digests
#define DIGESTS_OF_sm2 .operands = digests
#define DIGESTS PV_JOIN(DIGESTS_OF, PV_CURVE)

/* The including file defines these for a pv_context. */
void PV_OF_CURVE(digests)(uint8_t *es, provec_status *statuses, const pv_items *items,
                          const pv_context *context, const pv_point *keys);
void PV_OF_CURVE(hash_seeds)(uint8_t *nonces, const uint8_t *seeds, size_t count);

provec_status PV_CALL(mult_batch)(uint8_t *out, size_t *out_lens, provec_status *statuses,
                                  const uint8_t *scalars, const provec_bytes *points,
                                  size_t count) {
  return RUN_BATCH(pv_product_round, CONTEXT(), out && out_lens && scalars && points,
                   .out_lens = out_lens, .out = out, .out_size = POINT_BYTES, .scalars = scalars,
                   .points = points);
}

provec_status PV_CALL(ecdh_batch)(uint8_t *secrets, provec_status *statuses,
                                  const uint8_t *private_keys, const provec_bytes *peer_keys,
                                  size_t count) {
  return RUN_BATCH(pv_ecdh_round, CONTEXT(), secrets && private_keys && peer_keys, .out = secrets,
                   .out_size = 32, .scalars = private_keys, .points = peer_keys);
}

provec_status PV_CALL(key_ecdh_batch)(uint8_t *secrets, provec_status *statuses,
                                      const PV_CALL(private) * key, const provec_bytes *peer_keys,
                                      size_t count) {
  return RUN_BATCH(pv_ecdh_round, CONTEXT(.private_object = key), secrets && key && peer_keys,
                   .out = secrets, .out_size = 32, .points = peer_keys);
}

provec_status PV_CALL(sign_digest_batch)(uint8_t *signatures, provec_status *statuses,
                                         const uint8_t *private_keys,
                                         const PV_OF_CURVE(digest) * digests, size_t count) {
  return RUN_BATCH(pv_sign_round, CONTEXT(.digests = PV_OF_CURVE(digests), HEDGED),
                   signatures && private_keys && digests, SIGNATURES, .scalars = private_keys,
                   DIGESTS, .draws_entropy = true);
}

provec_status PV_CALL(key_sign_digest_batch)(uint8_t *signatures, provec_status *statuses,
                                             const PV_CALL(private) * key,
                                             const PV_OF_CURVE(digest) * digests, size_t count) {
  return RUN_BATCH(pv_sign_round,
                   CONTEXT(.private_object = key, .digests = PV_OF_CURVE(digests), HEDGED),
                   signatures && key && digests, SIGNATURES, DIGESTS, .draws_entropy = true);
}

provec_status PV_JOIN(PV_JOIN(provec_hazardous, PV_CURVE),
                      sign_digest_batch)(uint8_t *signatures, provec_status *statuses,
                                         const uint8_t *private_keys,
                                         const PV_OF_CURVE(digest) * digests, const uint8_t *nonces,
                                         size_t count) {
  return RUN_BATCH(pv_sign_round, CONTEXT(.digests = PV_OF_CURVE(digests), .has_nonces = true),
                   signatures && private_keys && nonces && digests, SIGNATURES,
                   .scalars = private_keys, .nonces = nonces, DIGESTS);
}

provec_status PV_CALL(verify_digest_batch_vartime)(provec_status *statuses,
                                                   const uint8_t *signatures,
                                                   const provec_bytes *public_keys,
                                                   const PV_OF_CURVE(digest) * digests,
                                                   size_t count) {
  return RUN_BATCH(pv_verify_round_vartime, CONTEXT(.digests = PV_OF_CURVE(digests)),
                   signatures && public_keys && digests, .signatures = signatures,
                   .points = public_keys, DIGESTS);
}

provec_status PV_CALL(key_verify_digest_batch_vartime)(provec_status *statuses,
                                                       const uint8_t *signatures,
                                                       const PV_CALL(public) * key,
                                                       const PV_OF_CURVE(digest) * digests,
                                                       size_t count) {
  return RUN_BATCH(pv_verify_round_vartime,
                   CONTEXT(.public_object = key, .digests = PV_OF_CURVE(digests)),
                   signatures && key && digests, .signatures = signatures, DIGESTS);
}
