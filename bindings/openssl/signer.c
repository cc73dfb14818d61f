#include "signer.h"

#include <openssl/core_names.h>
#include <openssl/params.h>
#include <string.h>

/* OpenSSL 3.2 added this parameter. Before that it goes unanswered, and nonces are random. */
#define NONCE_TYPE "nonce-type"
enum { NONCE_RANDOM = 0, NONCE_RFC6979 = 1 };

bool signer_digest_name(const struct signer *signer, char name[DIGEST_NAME_BYTES]) {
  OSSL_PARAM params[] = {
      OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, name, DIGEST_NAME_BYTES - 1),
      OSSL_PARAM_END,
  };
  memset(name, 0, DIGEST_NAME_BYTES);
  return signer->family->stock.signature_get_ctx_params(signer->stock, params);
}

/* Checks a digest's length against the chosen hash, if any, and gives the type of nonce. */
static bool read_settings(const struct signer *signer, size_t digest_len, unsigned *nonce_type) {
  size_t size = 0;
  OSSL_PARAM params[] = {
      OSSL_PARAM_size_t(OSSL_SIGNATURE_PARAM_DIGEST_SIZE, &size),
      OSSL_PARAM_uint(NONCE_TYPE, nonce_type),
      OSSL_PARAM_END,
  };
  *nonce_type = NONCE_RANDOM;
  return signer->family->stock.signature_get_ctx_params(signer->stock, params) &&
         (size == 0 || size == digest_len ||
          FAIL_WITH(signer->family->provider, REASON_DIGEST_SIZE, "%zu bytes, not %zu", digest_len,
                    size));
}

/* ECDSA reads the leftmost 32 bytes of a digest of any length, as a number. */
static void widen(uint8_t number[32], const uint8_t *digest, size_t digest_len) {
  size_t len = digest_len < 32 ? digest_len : 32;
  memset(number, 0, 32);
  if (len)
    memcpy(number + 32 - len, digest, len);
}

/* Whether provec has RFC 6979 with the chosen digest. */
static bool find_rfc6979_hash(const struct signer *signer, provec_hash *hash) {
  static const struct {
    const char *name;
    provec_hash hash;
  } known[] = {
      {OSSL_DIGEST_NAME_SHA2_224, PROVEC_HASH_SHA224},
      {OSSL_DIGEST_NAME_SHA2_256, PROVEC_HASH_SHA256},
      {OSSL_DIGEST_NAME_SHA2_384, PROVEC_HASH_SHA384},
      {OSSL_DIGEST_NAME_SHA2_512, PROVEC_HASH_SHA512},
  };
  char name[DIGEST_NAME_BYTES];
  if (signer->family->curve->id != CURVE_P256 || !signer_digest_name(signer, name))
    return false;
  for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
    *hash = known[i].hash;
    if (strcmp(name, known[i].name) == 0)
      return true;
  }
  return false;
}

/* A context of the default provider with the same parameters and the real key, for one call. */
static void *borrow_stock(const struct signer *signer, OSSL_FUNC_signature_sign_init_fn *init) {
  const struct stock *stock = &signer->family->stock;
  void *twin = key_twin(signer->key);
  void *copy = twin ? stock->signature_dupctx(signer->stock) : NULL;
  if (!copy || init(copy, twin, NULL) > 0)
    return copy;
  stock->signature_freectx(copy);
  return NULL;
}

int signer_sign(void *ctx, unsigned char *sig, size_t *siglen, size_t sigsize,
                const unsigned char *tbs, size_t tbslen) {
  const struct signer *signer = ctx;
  const struct family *family = signer->family;
  if (!signer->served || !sig)
    return family->stock.signature_sign(signer->stock, sig, siglen, sigsize, tbs, tbslen);
  if (sigsize < PROVEC_SIGNATURE_MAX_DER_BYTES)
    return FAIL(family->provider, PROVEC_ERR_CAPACITY);
  unsigned nonce_type;
  if (!read_settings(signer, tbslen, &nonce_type))
    return 0;

  const uint8_t *secret = key_serves_secret(signer->key, family) ? signer->key->secret : NULL;
  uint8_t number[32], raw[PROVEC_SIGNATURE_BYTES];
  provec_hash hash;
  provec_status status;
  widen(number, tbs, tbslen);
  if (secret && nonce_type == NONCE_RANDOM) {
    status = family->curve->sign(raw, secret, number);
  } else if (secret && nonce_type == NONCE_RFC6979 && find_rfc6979_hash(signer, &hash)) {
    status = provec_p256_sign_digest_rfc6979(raw, secret, number, sizeof number, hash);
  } else {
    void *stock = borrow_stock(signer, family->stock.signature_sign_init);
    if (!stock)
      return 0;
    int result = family->stock.signature_sign(stock, sig, siglen, sigsize, tbs, tbslen);
    family->stock.signature_freectx(stock);
    return result;
  }
  if (status == PROVEC_OK)
    status = provec_signature_to_der(sig, siglen, raw);
  return status == PROVEC_OK || FAIL(family->provider, status);
}

/* As in the default provider, a signature that is well formed and wrong queues no error. Programs
 * also tell 0 from -1 for a malformed one, so that verdict is left to the default provider. */
int signer_verify(void *ctx, const unsigned char *sig, size_t siglen, const unsigned char *tbs,
                  size_t tbslen) {
  const struct signer *signer = ctx;
  const struct family *family = signer->family;
  if (!signer->served)
    return family->stock.signature_verify(signer->stock, sig, siglen, tbs, tbslen);
  unsigned nonce_type;
  if (!read_settings(signer, tbslen, &nonce_type))
    return 0;

  uint8_t number[32], raw[PROVEC_SIGNATURE_BYTES];
  if (!key_serves_point(signer->key, family) ||
      provec_signature_from_der(raw, sig, siglen) != PROVEC_OK) {
    void *stock = borrow_stock(signer, family->stock.signature_verify_init);
    if (!stock)
      return 0;
    int result = family->stock.signature_verify(stock, sig, siglen, tbs, tbslen);
    family->stock.signature_freectx(stock);
    return result;
  }
  widen(number, tbs, tbslen);
  provec_status status = family->curve->verify(raw, signer->key->point, number);
  if (status != PROVEC_OK && status != PROVEC_ERR_BAD_SIGNATURE)
    FAIL(family->provider, status);
  return status == PROVEC_OK;
}
