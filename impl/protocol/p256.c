/* P-256 for the protocols, its keys, and ECDH (SP 800-56A, 5.7.1.2). */
#include "protocol/p256.h"

#include "hash/sha2.h"
#include "protocol/generators.h"

static void hedging_hash(uint8_t digest[32], const uint8_t *message, size_t message_len) {
  pv_sha256(digest, false, message, message_len);
}

PV_TIER_TABLE(curve_kernels, pv_p256);

const protocol_group pv_p256 = {
    .n = &pv_p256_n,
    .generator = p256_generator,
    .kernels = pv_p256_by_tier,
    .refuses_last_key = false,
    .decode = provec_p256_decode_point,
    .base_mult = provec_p256_base_mult,
    .mult = provec_p256_mult,
    .double_mult_vartime = provec_p256_double_mult_vartime,
    .hash = hedging_hash,
    .attempt = pv_ecdsa_attempt,
};

#define GROUP pv_p256
#define CALL(name) provec_p256_##name
#include "protocol/key_calls.h"

provec_status pv_ecdh_check_keys(uint8_t peer[65], const uint8_t d[32], const uint8_t *peer_key,
                                 size_t peer_key_len) {
  provec_status decoded = provec_p256_decode_point(peer, peer_key, peer_key_len);
  TRY(pv_check_private_key(&pv_p256, d));
  return decoded;
}

provec_status pv_ecdh_secret(uint8_t secret[32], const uint8_t shared[65]) {
  memcpy(secret, shared + 1, 32);
  return PV_VERDICT(is_infinity(shared)) ? PROVEC_ERR_POINT_INFINITY : PROVEC_OK;
}

static PV_WORKER provec_status ecdh(uint8_t secret[32], const uint8_t private_key[32],
                                    const uint8_t *peer_key, size_t peer_key_len) {
  if (!secret || !private_key)
    return PROVEC_ERR_NULL;
  uint8_t d[32], peer[65], shared[65];
  memcpy(d, private_key, 32);
  TRY(pv_ecdh_check_keys(peer, d, peer_key, peer_key_len));
  group_mult(&pv_p256, shared, d, peer);
  return pv_ecdh_secret(secret, shared);
}

provec_status provec_p256_ecdh(uint8_t secret[32], const uint8_t private_key[32],
                               const uint8_t *peer_key, size_t peer_key_len) {
  return finish(ecdh(secret, private_key, peer_key, peer_key_len), secret, 32);
}
