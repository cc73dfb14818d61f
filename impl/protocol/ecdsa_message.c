/* ECDSA on a message, which it hashes with SHA-2. */
#include "hash/sha2.h"
#include "protocol/ecdsa.h"
#include "protocol/signature.h"

provec_status pv_message_to_number(uint8_t e[32], const uint8_t *message, size_t message_len,
                                   provec_hash hash) {
  if (is_missing(message, message_len))
    return zero_on_failure(PROVEC_ERR_NULL, e, 32);
  if (pv_sha2_bytes(hash) == 0)
    return zero_on_failure(PROVEC_ERR_HASH, e, 32);
  uint8_t value[SHA2_MAX_BYTES];
  pv_sha2(value, hash, message, message_len);
  return pv_digest_to_number(e, value, pv_sha2_bytes(hash));
}

static PV_WORKER provec_status sign_message(uint8_t signature[64], const pv_given *key,
                                            const uint8_t *message, size_t message_len,
                                            provec_hash hash) {
  if (!signature || is_absent(key))
    return PROVEC_ERR_NULL;
  uint8_t e[32];
  TRY(pv_message_to_number(e, message, message_len, hash));
  return pv_sign_digest(&pv_p256_scheme, signature, key, e);
}

provec_status provec_p256_sign(uint8_t signature[64], const uint8_t private_key[32],
                               const void *message, size_t message_len, provec_hash hash) {
  return finish(sign_message(signature, AS_BYTES(private_key, 32), message, message_len, hash),
                signature, 64);
}

provec_status provec_p256_key_sign(uint8_t signature[64], const provec_p256_private *key,
                                   const void *message, size_t message_len, provec_hash hash) {
  return finish(sign_message(signature, AS_OBJECT(key), message, message_len, hash), signature, 64);
}

static provec_status verify_message_vartime(const uint8_t signature[64], const pv_given *key,
                                            const uint8_t *message, size_t message_len,
                                            provec_hash hash) {
  if (!signature || is_absent(key))
    return PROVEC_ERR_NULL;
  uint8_t e[32];
  TRY(pv_message_to_number(e, message, message_len, hash));
  return pv_verify_digest_vartime(&pv_p256_scheme, signature, key, e);
}

provec_status provec_p256_verify_vartime(const uint8_t signature[64], const uint8_t *public_key,
                                         size_t public_key_len, const void *message,
                                         size_t message_len, provec_hash hash) {
  return pv_leave_public(verify_message_vartime(signature, AS_BYTES(public_key, public_key_len),
                                                message, message_len, hash));
}

provec_status provec_p256_key_verify_vartime(const uint8_t signature[64],
                                             const provec_p256_public *key, const void *message,
                                             size_t message_len, provec_hash hash) {
  return pv_leave_public(
      verify_message_vartime(signature, AS_OBJECT(key), message, message_len, hash));
}
