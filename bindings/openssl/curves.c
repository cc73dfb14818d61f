#include "curves.h"

/* OpenSSL stores the keys that it generates clamped. That does not change the public key. */
static provec_status x25519_keygen(uint8_t *secret, uint8_t *point) {
  provec_status status = provec_x25519_keygen(secret, point);
  secret[0] &= 0xf8;
  secret[31] = (uint8_t)((secret[31] & 0x7f) | 0x40);
  return status;
}

static provec_status x25519_check_secret(const uint8_t *secret) {
  (void)secret;
  return PROVEC_OK;
}

/* As in OpenSSL, a point of small order is a key, and is refused only in an exchange. */
static provec_status x25519_check_point(const uint8_t *point, size_t point_len) {
  (void)point;
  return point_len == PROVEC_X25519_BYTES ? PROVEC_OK : PROVEC_ERR_POINT_LENGTH;
}

static provec_status p256_agree(uint8_t *shared, const uint8_t *secret, const uint8_t *peer_point) {
  return provec_p256_ecdh(shared, secret, peer_point, PROVEC_POINT_BYTES);
}

static provec_status p256_sign(uint8_t *signature, const uint8_t *secret, const uint8_t *digest) {
  return provec_p256_sign_digest(signature, secret, digest, 32);
}

static provec_status p256_verify(const uint8_t *signature, const uint8_t *point,
                                 const uint8_t *digest) {
  return provec_p256_verify_digest_vartime(signature, point, PROVEC_POINT_BYTES, digest, 32);
}

static provec_status sm2_verify(const uint8_t *signature, const uint8_t *point,
                                const uint8_t *digest) {
  return provec_sm2_verify_digest_vartime(signature, point, PROVEC_POINT_BYTES, digest);
}

const struct curve curves[CURVE_COUNT] = {
    {
        .id = CURVE_X25519,
        .key_type = "X25519",
        .exchange = "X25519",
        .group = "x25519",
        .group_alias = "X25519",
        .point_len = PROVEC_X25519_BYTES,
        .keygen = x25519_keygen,
        .check_secret = x25519_check_secret,
        .check_point = x25519_check_point,
        .agree = provec_x25519,
    },
    {
        .id = CURVE_P256,
        .key_type = "EC",
        .exchange = "ECDH",
        .signature = "ECDSA",
        .group = "prime256v1",
        .group_alias = "P-256",
        .point_len = PROVEC_POINT_BYTES,
        .keygen = provec_p256_keygen,
        .check_secret = provec_p256_check_private_key,
        .check_point = provec_p256_check_public_key,
        .agree = p256_agree,
        .sign = p256_sign,
        .verify = p256_verify,
    },
    {
        .id = CURVE_SM2,
        .key_type = "SM2",
        .signature = "SM2",
        .encryption = "SM2",
        .group = "SM2",
        .group_alias = "sm2",
        .point_len = PROVEC_POINT_BYTES,
        .keygen = provec_sm2_keygen,
        .check_secret = provec_sm2_check_private_key,
        .check_point = provec_sm2_check_public_key,
        .sign = provec_sm2_sign_digest,
        .verify = sm2_verify,
    },
};
