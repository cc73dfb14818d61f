/* SM2 signatures (GB/T 32918.2). */
#include "protocol/signature.h"
#include "protocol/sm2.h"

static const pv_modulus *const n = &pv_sm2_n;

static provec_status sm2_item_digest(uint8_t e[32], const void *digests, size_t item,
                                     bool any_length) {
  (void)any_length;
  memcpy(e, (const uint8_t *)digests + 32 * item, 32);
  return PROVEC_OK;
}

static void sm2_divisor(uint8_t out[32], const uint8_t d[32], const uint8_t k[32]) {
  (void)k;
  pv_mod_add(out, scalar_one, d, n);
}

/* Steps A5 to A7 of 6.1. */
static provec_status sm2_sign(uint8_t signature[64], const uint8_t d[32], const uint8_t e[32],
                              const uint8_t k[32], const uint8_t point[65],
                              const uint8_t inverse[32]) {
  uint8_t r[32], r_plus_k[32], rd[32], difference[32], s[32];
  pv_mod_add(r, e, point + 1, n);
  pv_mod_add(r_plus_k, r, k, n);
  pv_mod_mul(rd, r, d, n);
  pv_mod_sub(difference, k, rd, n);
  pv_mod_mul(s, inverse, difference, n);
  uint64_t redraw = (pv_mod_in_range(k, n) ^ 1) | bytes_are_zero(r, 32) |
                    bytes_are_zero(r_plus_k, 32) | bytes_are_zero(s, 32);
  memcpy(signature, r, 32);
  memcpy(signature + 32, s, 32);
  return zero_on_failure(PV_VERDICT(redraw) ? PROVEC_ERR_NONCE : PROVEC_OK, signature, 64);
}

provec_status pv_sm2_attempt(uint8_t signature[64], const uint8_t d[32], const uint8_t e[32],
                             const uint8_t k[32]) {
  uint8_t point[65], divisor[32], inverse[32];
  TRY(group_base_mult(&pv_sm2, point, k));
  sm2_divisor(divisor, d, k);
  pv_mod_inv(inverse, divisor, n);
  return sm2_sign(signature, d, e, k, point, inverse);
}

/* Step B6 of 7.1 computes s * G + t * P, where t = r + s. */
static void sm2_weights(uint8_t s[32], uint8_t t[32], const uint8_t signature[64],
                        const uint8_t e[32], const uint8_t s_inverse[32]) {
  (void)e, (void)s_inverse;
  memcpy(s, signature + 32, 32);
  pv_mod_add(t, signature, s, n);
}

/* Steps B1, B2, B5 and B7. */
static provec_status sm2_verdict_vartime(const uint8_t signature[64], const uint8_t e[32],
                                         const uint8_t point[65]) {
  const uint8_t *r = signature, *s = signature + 32;
  uint8_t t[32], expected[32];
  pv_mod_add(t, r, s, n);
  pv_mod_add(expected, e, point + 1, n);
  uint64_t valid = pv_mod_in_range(r, n) & pv_mod_in_range(s, n) & (bytes_are_zero(t, 32) ^ 1) &
                   bytes_are_equal(expected, r, 32);
  return valid && !is_infinity(point) ? PROVEC_OK : PROVEC_ERR_BAD_SIGNATURE;
}

static provec_status sm2_verify_vartime(const uint8_t signature[64], const uint8_t public_key[65],
                                        const uint8_t e[32]) {
  uint8_t rs[64], s[32], t[32], point[65];
  memcpy(rs, signature, 64);
  sm2_weights(s, t, rs, e, NULL);
  pv_verify_mult_vartime(&pv_sm2, point, s, t, public_key);
  return sm2_verdict_vartime(rs, e, point);
}

const signature_steps pv_sm2_steps = {
    .digest = sm2_item_digest,
    .divisor = sm2_divisor,
    .sign = sm2_sign,
    .weights_divide_by_s = false,
    .weights = sm2_weights,
    .verdict_vartime = sm2_verdict_vartime,
};

/* Absorbs Z, for a valid public key. */
static provec_status start_digest(provec_sm3_state *state, const uint8_t public_key[65],
                                  const uint8_t *id, size_t id_len) {
  uint8_t z[32];
  TRY(pv_sm2_identity(z, public_key, id, id_len));
  pv_sm3_init(state);
  pv_sm3_update(state, z, sizeof z);
  return PROVEC_OK;
}

/* e = SM3(Z || message), for a valid public key. */
static provec_status message_digest(uint8_t e[32], const uint8_t public_key[65], const uint8_t *id,
                                    size_t id_len, const uint8_t *message, size_t message_len) {
  if (is_missing(message, message_len))
    return PROVEC_ERR_NULL;
  provec_sm3_state state;
  TRY(start_digest(&state, public_key, id, id_len));
  pv_sm3_update(&state, message, message_len);
  pv_sm3_digest(e, &state);
  return PROVEC_OK;
}

provec_status provec_sm2_digest_init(provec_sm3_state *state, const uint8_t *public_key,
                                     size_t public_key_len, const void *id, size_t id_len) {
  if (!state)
    return PROVEC_ERR_NULL;
  uint8_t point[65];
  provec_status status = provec_sm2_decode_point(point, public_key, public_key_len);
  if (status == PROVEC_OK)
    status = start_digest(state, point, id, id_len);
  return zero_on_failure(status, state, sizeof *state);
}

static PV_WORKER provec_status digest_under_key(uint8_t e[32], const uint8_t *public_key,
                                                size_t public_key_len, const uint8_t *id,
                                                size_t id_len, const uint8_t *message,
                                                size_t message_len) {
  if (!e)
    return PROVEC_ERR_NULL;
  uint8_t point[65];
  TRY(provec_sm2_decode_point(point, public_key, public_key_len));
  return message_digest(e, point, id, id_len, message, message_len);
}

provec_status provec_sm2_digest(uint8_t digest[32], const uint8_t *public_key,
                                size_t public_key_len, const void *id, size_t id_len,
                                const void *message, size_t message_len) {
  provec_status status =
      digest_under_key(digest, public_key, public_key_len, id, id_len, message, message_len);
  return finish(status, digest, 32);
}

static PV_WORKER provec_status sign_message(uint8_t signature[64], const uint8_t private_key[32],
                                            const uint8_t *id, size_t id_len,
                                            const uint8_t *message, size_t message_len) {
  uint8_t d[32], point[65], e[32];
  TRY(pv_take_private_key(&pv_sm2, d, private_key));
  TRY(group_base_mult(&pv_sm2, point, d));
  TRY(message_digest(e, point, id, id_len, message, message_len));
  return pv_sign_hedged(&pv_sm2, signature, d, e);
}

provec_status provec_sm2_sign(uint8_t signature[64], const uint8_t private_key[32], const void *id,
                              size_t id_len, const void *message, size_t message_len) {
  provec_status status = sign_message(signature, private_key, id, id_len, message, message_len);
  return finish(status, signature, 64);
}

provec_status provec_sm2_sign_digest(uint8_t signature[64], const uint8_t private_key[32],
                                     const uint8_t digest[32]) {
  return finish(pv_sign_hedged(&pv_sm2, signature, private_key, digest), signature, 64);
}

provec_status provec_hazardous_sm2_sign_digest(uint8_t signature[64], const uint8_t private_key[32],
                                               const uint8_t digest[32], const uint8_t nonce[32]) {
  return finish(pv_sign_with_nonce(&pv_sm2, signature, private_key, digest, nonce), signature, 64);
}

provec_status provec_sm2_verify_vartime(const uint8_t signature[64], const uint8_t *public_key,
                                        size_t public_key_len, const void *id, size_t id_len,
                                        const void *message, size_t message_len) {
  if (!signature)
    return PROVEC_ERR_NULL;
  uint8_t point[65], e[32];
  TRY(provec_sm2_decode_point(point, public_key, public_key_len));
  TRY(message_digest(e, point, id, id_len, message, message_len));
  return sm2_verify_vartime(signature, point, e);
}

provec_status provec_sm2_verify_digest_vartime(const uint8_t signature[64],
                                               const uint8_t *public_key, size_t public_key_len,
                                               const uint8_t digest[32]) {
  if (!signature || !digest)
    return PROVEC_ERR_NULL;
  uint8_t point[65];
  TRY(provec_sm2_decode_point(point, public_key, public_key_len));
  return sm2_verify_vartime(signature, point, digest);
}
