/* ECDSA on P-256 (FIPS 186-5, 6.4). */
#include "hash/sha2.h"
#include "protocol/p256.h"
#include "protocol/signature.h"

static const pv_modulus *const n = &pv_p256_n;

/* e, the number in the leftmost 256 bits of a digest. */
static provec_status digest_to_number(uint8_t e[32], const uint8_t *digest, size_t digest_len) {
  if (digest_len == 0)
    return PROVEC_ERR_DIGEST_EMPTY;
  if (!digest)
    return PROVEC_ERR_NULL;
  size_t used = min_size(digest_len, 32);
  memset(e, 0, 32);
  memcpy(e + 32 - used, digest, used);
  return PROVEC_OK;
}

/* The same for the output of a hash. Other bytes may be a message, whose end would go unsigned. */
static provec_status hash_to_number(uint8_t e[32], const uint8_t *digest, size_t len) {
  if (len != 0 && digest && len != 20 && len != 28 && len != 32 && len != 48 && len != 64)
    return PROVEC_ERR_DIGEST_LENGTH;
  return digest_to_number(e, digest, len);
}

static provec_status ecdsa_item_digest(uint8_t e[32], const void *digests, size_t item,
                                       bool any_length) {
  const provec_bytes *digest = (const provec_bytes *)digests + item;
  if (any_length)
    return digest_to_number(e, digest->data, digest->len);
  return hash_to_number(e, digest->data, digest->len);
}

static void ecdsa_divisor(uint8_t out[32], const uint8_t d[32], const uint8_t k[32]) {
  (void)d;
  memcpy(out, k, 32);
}

static provec_status ecdsa_sign(uint8_t signature[64], const uint8_t d[32], const uint8_t e[32],
                                const uint8_t k[32], const uint8_t point[65],
                                const uint8_t k_inverse[32]) {
  uint8_t r[32], s[32], rd[32], sum[32];
  pv_mod_reduce(r, point + 1, n);
  pv_mod_mul(rd, r, d, n);
  pv_mod_add(sum, e, rd, n);
  pv_mod_mul(s, k_inverse, sum, n);
  uint64_t redraw = (pv_mod_in_range(k, n) ^ 1) | bytes_are_zero(r, 32) | bytes_are_zero(s, 32);
  memcpy(signature, r, 32);
  memcpy(signature + 32, s, 32);
  return zero_on_failure(PV_VERDICT(redraw) ? PROVEC_ERR_NONCE : PROVEC_OK, signature, 64);
}

provec_status pv_ecdsa_attempt(uint8_t signature[64], const uint8_t d[32], const uint8_t e[32],
                               const uint8_t k[32]) {
  uint8_t point[65], k_inverse[32];
  TRY(group_base_mult(&pv_p256, point, k));
  pv_mod_inv(k_inverse, k, n);
  return ecdsa_sign(signature, d, e, k, point, k_inverse);
}

provec_status provec_p256_sign_digest(uint8_t signature[64], const uint8_t private_key[32],
                                      const uint8_t *digest, size_t digest_len) {
  uint8_t e[32];
  provec_status status = hash_to_number(e, digest, digest_len);
  if (status == PROVEC_OK)
    status = pv_sign_hedged(&pv_p256, signature, private_key, e);
  return finish(status, signature, 64);
}

provec_status provec_hazardous_p256_sign_digest(uint8_t signature[64],
                                                const uint8_t private_key[32],
                                                const uint8_t *digest, size_t digest_len,
                                                const uint8_t nonce[32]) {
  uint8_t e[32];
  provec_status status = digest_to_number(e, digest, digest_len);
  if (status == PROVEC_OK)
    status = pv_sign_with_nonce(&pv_p256, signature, private_key, e, nonce);
  return finish(status, signature, 64);
}

static PV_WORKER provec_status sign_deterministic(uint8_t signature[64],
                                                  const uint8_t private_key[32],
                                                  const uint8_t *digest, size_t digest_len,
                                                  provec_hash hash) {
  if (!signature)
    return PROVEC_ERR_NULL;
  if (pv_sha2_bytes(hash) == 0)
    return PROVEC_ERR_HASH;
  uint8_t d[32], e[32];
  TRY(hash_to_number(e, digest, digest_len));
  TRY(pv_take_private_key(&pv_p256, d, private_key));
  return pv_sign_rfc6979(signature, d, e, hash);
}

provec_status provec_p256_sign_digest_rfc6979(uint8_t signature[64], const uint8_t private_key[32],
                                              const uint8_t *digest, size_t digest_len,
                                              provec_hash hash) {
  provec_status status = sign_deterministic(signature, private_key, digest, digest_len, hash);
  return finish(status, signature, 64);
}

static void ecdsa_weights(uint8_t u[32], uint8_t v[32], const uint8_t signature[64],
                          const uint8_t e[32], const uint8_t s_inverse[32]) {
  pv_mod_mul(u, e, s_inverse, n);
  pv_mod_mul(v, signature, s_inverse, n);
}

static provec_status ecdsa_verdict_vartime(const uint8_t signature[64], const uint8_t e[32],
                                           const uint8_t point[65]) {
  (void)e;
  const uint8_t *r = signature, *s = signature + 32;
  uint8_t x[32];
  pv_mod_reduce(x, point + 1, n);
  uint64_t valid = pv_mod_in_range(r, n) & pv_mod_in_range(s, n) & bytes_are_equal(x, r, 32);
  return valid && !is_infinity(point) ? PROVEC_OK : PROVEC_ERR_BAD_SIGNATURE;
}

provec_status provec_p256_verify_digest_vartime(const uint8_t signature[64],
                                                const uint8_t *public_key, size_t public_key_len,
                                                const uint8_t *digest, size_t digest_len) {
  if (!signature)
    return PROVEC_ERR_NULL;
  uint8_t rs[64], e[32], q[65], s_inverse[32], u[32], v[32], point[65];
  memcpy(rs, signature, 64);
  TRY(hash_to_number(e, digest, digest_len));
  TRY(provec_p256_decode_point(q, public_key, public_key_len));
  pv_mod_inv(s_inverse, rs + 32, n);
  ecdsa_weights(u, v, rs, e, s_inverse);
  pv_verify_mult_vartime(&pv_p256, point, u, v, q);
  return ecdsa_verdict_vartime(rs, e, point);
}

const signature_steps pv_ecdsa_steps = {
    .digest = ecdsa_item_digest,
    .divisor = ecdsa_divisor,
    .sign = ecdsa_sign,
    .weights_divide_by_s = true,
    .weights = ecdsa_weights,
    .verdict_vartime = ecdsa_verdict_vartime,
};
