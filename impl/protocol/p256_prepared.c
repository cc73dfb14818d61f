/* ECDSA's verification under a prepared key. */
#define PV_CURVE p256

#include "protocol/ecdsa.h"
#include "protocol/prepared_calls.h"
#include "protocol/signature.h"

static provec_status verify_number_vartime(const uint8_t signature[64],
                                           const provec_p256_prepared *key, const uint8_t e[32]) {
  pv_point q;
  TRY(pv_take_prepared(&pv_p256_group, &q, key->tag, &key->public_key));
  return pv_verify_with_table_vartime(&pv_p256_scheme, signature, &q, key->table, e);
}

static provec_status verify_prepared_vartime(const uint8_t signature[64],
                                             const provec_p256_prepared *key, const uint8_t *digest,
                                             size_t digest_len) {
  if (!signature || !key)
    return PROVEC_ERR_NULL;
  uint8_t e[32];
  TRY(pv_hash_to_number(e, digest, digest_len));
  return verify_number_vartime(signature, key, e);
}

provec_status provec_p256_prepared_verify_digest_vartime(const uint8_t signature[64],
                                                         const provec_p256_prepared *key,
                                                         const uint8_t *digest, size_t digest_len) {
  return pv_leave_public(verify_prepared_vartime(signature, key, digest, digest_len));
}

static provec_status verify_prepared_message_vartime(const uint8_t signature[64],
                                                     const provec_p256_prepared *key,
                                                     const uint8_t *message, size_t message_len,
                                                     provec_hash hash) {
  if (!signature || !key)
    return PROVEC_ERR_NULL;
  uint8_t e[32];
  TRY(pv_message_to_number(e, message, message_len, hash));
  return verify_number_vartime(signature, key, e);
}

provec_status provec_p256_prepared_verify_vartime(const uint8_t signature[64],
                                                  const provec_p256_prepared *key,
                                                  const void *message, size_t message_len,
                                                  provec_hash hash) {
  return pv_leave_public(
      verify_prepared_message_vartime(signature, key, message, message_len, hash));
}
