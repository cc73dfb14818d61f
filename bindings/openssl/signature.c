/* ECDSA and SM2 as OpenSSL calls them: see provider-signature(7), and signer.h for the context. */
#include "params.h"
#include "signer.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>

/* ---- Contexts ---- */

static void free_signer(void *context) {
  struct signer *signer = context;
  if (signer->stock)
    signer->family->stock.signature_freectx(signer->stock);
  message_clear(&signer->message);
  key_free(signer->key);
  OPENSSL_free(signer->properties);
  OPENSSL_free(signer);
}

/* Takes over `stock`. */
static struct signer *wrap(const struct family *family, const char *properties, void *stock) {
  if (!stock)
    return NULL;
  struct signer *signer = OPENSSL_zalloc(sizeof *signer);
  char *copy = properties ? OPENSSL_strdup(properties) : NULL;
  if (signer && (copy || !properties)) {
    *signer = (struct signer){.family = family, .properties = copy, .stock = stock};
    return signer;
  }
  family->stock.signature_freectx(stock);
  OPENSSL_free(copy);
  OPENSSL_free(signer);
  FAIL(family->provider, REASON_MEMORY);
  return NULL;
}

static void *new_signer(const struct family *family, const char *properties) {
  return wrap(family, properties,
              family->stock.signature_newctx(family->stock.context, properties));
}

static void *duplicate(void *context) {
  const struct signer *signer = context;
  const struct family *family = signer->family;
  struct signer *copy =
      wrap(family, signer->properties, family->stock.signature_dupctx(signer->stock));
  if (!copy)
    return NULL;
  key_hold(&copy->key, signer->key);
  copy->served = signer->served;
  if (message_copy(&copy->message, &signer->message, family))
    return copy;
  free_signer(copy);
  return NULL;
}

/* ---- Parameters ---- */

static const OSSL_PARAM *find_id(const struct signer *signer, const OSSL_PARAM params[]) {
  return signer->family->curve->id == CURVE_SM2
             ? OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_DIST_ID)
             : NULL;
}

/* Keeps the ID among parameters that the default provider has accepted. */
static bool note_id(struct signer *signer, const OSSL_PARAM params[]) {
  const OSSL_PARAM *id = find_id(signer, params);
  return !id || message_set_id(&signer->message, signer->family, id);
}

static int set_params(void *context, const OSSL_PARAM params[]) {
  struct signer *signer = context;
  if (signer->served && signer->message.stage != MESSAGE_BEFORE_Z && find_id(signer, params))
    return FAIL(signer->family->provider, REASON_ID_LATE);
  return signer->family->stock.signature_set_ctx_params(signer->stock, params) > 0 &&
         note_id(signer, params);
}

static int get_params(void *context, OSSL_PARAM params[]) {
  const struct signer *signer = context;
  return signer->family->stock.signature_get_ctx_params(signer->stock, params);
}

static int set_hash_params(void *context, const OSSL_PARAM params[]) {
  const struct signer *signer = context;
  return signer->served && signer->message.hash
             ? EVP_MD_CTX_set_params(signer->message.hash, params)
             : signer->family->stock.signature_set_ctx_md_params(signer->stock, params);
}

static int get_hash_params(void *context, OSSL_PARAM params[]) {
  const struct signer *signer = context;
  return signer->served && signer->message.hash
             ? EVP_MD_CTX_get_params(signer->message.hash, params)
             : signer->family->stock.signature_get_ctx_md_params(signer->stock, params);
}

static const OSSL_PARAM *settable_hash_params(void *context) {
  const struct signer *signer = context;
  return signer->family->stock.signature_settable_ctx_md_params(signer->stock);
}

static const OSSL_PARAM *gettable_hash_params(void *context) {
  const struct signer *signer = context;
  return signer->family->stock.signature_gettable_ctx_md_params(signer->stock);
}

/* ---- Starting ---- */

/* Takes a key, or keeps the last for NULL. Gives the key for the default provider's context. */
static void *take_key(struct signer *signer, struct key *key, bool signing) {
  const struct family *family = signer->family;
  if (!key)
    key = signer->key;
  if (!key) {
    FAIL(family->provider, REASON_NO_KEY);
    return NULL;
  }
  if (!key_suits(key, family))
    return NULL;
  key_hold(&signer->key, key);
  signer->message.stage = MESSAGE_NONE;
  signer->served = signing ? key_serves_secret(key, family) : key_serves_point(key, family);
  return signer->served ? family->blank : key_twin(key);
}

static int sign_init(void *context, void *key, const OSSL_PARAM params[]) {
  struct signer *signer = context;
  void *stock_key = take_key(signer, key, true);
  return stock_key && signer->family->stock.signature_sign_init(signer->stock, stock_key, params);
}

static int verify_init(void *context, void *key, const OSSL_PARAM params[]) {
  struct signer *signer = context;
  void *stock_key = take_key(signer, key, false);
  return stock_key && signer->family->stock.signature_verify_init(signer->stock, stock_key, params);
}

static int message_init(struct signer *signer, const char *digest, void *key,
                        const OSSL_PARAM params[], bool signing) {
  const struct family *family = signer->family;
  OSSL_FUNC_signature_digest_sign_init_fn *init = signing
                                                      ? family->stock.signature_digest_sign_init
                                                      : family->stock.signature_digest_verify_init;
  void *stock_key = take_key(signer, key, signing);
  if (!stock_key || init(signer->stock, digest, stock_key, params) <= 0 || !note_id(signer, params))
    return 0;
  if (!signer->served)
    return 1;
  char name[DIGEST_NAME_BYTES];
  const char *properties = signer->properties;
  const OSSL_PARAM *own = OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_PROPERTIES);
  return signer_digest_name(signer, name) &&
         (!own || OSSL_PARAM_get_utf8_string_ptr(own, &properties)) &&
         message_start(&signer->message, family, name, properties, params);
}

static int digest_sign_init(void *context, const char *digest, void *key,
                            const OSSL_PARAM params[]) {
  return message_init(context, digest, key, params, true);
}

static int digest_verify_init(void *context, const char *digest, void *key,
                              const OSSL_PARAM params[]) {
  return message_init(context, digest, key, params, false);
}

/* ---- Messages ---- */

static int digest_sign_update(void *context, const unsigned char *data, size_t data_len) {
  struct signer *signer = context;
  return signer->served
             ? message_update(&signer->message, signer->key, data, data_len)
             : signer->family->stock.signature_digest_sign_update(signer->stock, data, data_len);
}

static int digest_verify_update(void *context, const unsigned char *data, size_t data_len) {
  struct signer *signer = context;
  return signer->served
             ? message_update(&signer->message, signer->key, data, data_len)
             : signer->family->stock.signature_digest_verify_update(signer->stock, data, data_len);
}

/* The default provider allows no other digest until a message ends. Asking it for the size of a
 * signature counts as the end. */
static bool finish(struct signer *signer, uint8_t digest[EVP_MAX_MD_SIZE], size_t *digest_len) {
  size_t size = 0;
  return signer->family->stock.signature_digest_sign_final(signer->stock, NULL, &size, 0) > 0 &&
         message_finish(&signer->message, signer->key, digest, digest_len);
}

static int digest_sign_final(void *context, unsigned char *signature, size_t *signature_len,
                             size_t capacity) {
  struct signer *signer = context;
  if (!signer->served || !signature)
    return signer->family->stock.signature_digest_sign_final(signer->stock, signature,
                                                             signature_len, capacity);
  uint8_t digest[EVP_MAX_MD_SIZE];
  size_t digest_len = 0;
  if (!finish(signer, digest, &digest_len))
    return 0;
  return signer_sign(signer, signature, signature_len, capacity, digest, digest_len);
}

static int digest_verify_final(void *context, const unsigned char *signature,
                               size_t signature_len) {
  struct signer *signer = context;
  if (!signer->served)
    return signer->family->stock.signature_digest_verify_final(signer->stock, signature,
                                                               signature_len);
  uint8_t digest[EVP_MAX_MD_SIZE];
  size_t digest_len = 0;
  if (!finish(signer, digest, &digest_len))
    return 0;
  return signer_verify(signer, signature, signature_len, digest, digest_len);
}

/* ---- The tables ---- */

static void *stock_of(const struct signer *signer) {
  return signer ? signer->stock : NULL;
}

#define SIGNATURE(name, id)                                                                        \
  static void *name##_new(void *provider, const char *properties) {                                \
    return new_signer(family_of(provider, id), properties);                                        \
  }                                                                                                \
  static const OSSL_PARAM *name##_gettable(void *signer, void *provider) {                         \
    const struct stock *stock = &family_of(provider, id)->stock;                                   \
    return stock->signature_gettable_ctx_params(stock_of(signer), stock->context);                 \
  }                                                                                                \
  static const OSSL_PARAM *name##_settable(void *signer, void *provider) {                         \
    const struct stock *stock = &family_of(provider, id)->stock;                                   \
    return stock->signature_settable_ctx_params(stock_of(signer), stock->context);                 \
  }                                                                                                \
  static const OSSL_DISPATCH name##_table[] = {                                                    \
      ENTRY(SIGNATURE_NEWCTX, signature_newctx, name##_new),                                       \
      ENTRY(SIGNATURE_FREECTX, signature_freectx, free_signer),                                    \
      ENTRY(SIGNATURE_DUPCTX, signature_dupctx, duplicate),                                        \
      ENTRY(SIGNATURE_SIGN_INIT, signature_sign_init, sign_init),                                  \
      ENTRY(SIGNATURE_SIGN, signature_sign, signer_sign),                                          \
      ENTRY(SIGNATURE_VERIFY_INIT, signature_verify_init, verify_init),                            \
      ENTRY(SIGNATURE_VERIFY, signature_verify, signer_verify),                                    \
      ENTRY(SIGNATURE_DIGEST_SIGN_INIT, signature_digest_sign_init, digest_sign_init),             \
      ENTRY(SIGNATURE_DIGEST_SIGN_UPDATE, signature_digest_sign_update, digest_sign_update),       \
      ENTRY(SIGNATURE_DIGEST_SIGN_FINAL, signature_digest_sign_final, digest_sign_final),          \
      ENTRY(SIGNATURE_DIGEST_VERIFY_INIT, signature_digest_verify_init, digest_verify_init),       \
      ENTRY(SIGNATURE_DIGEST_VERIFY_UPDATE, signature_digest_verify_update, digest_verify_update), \
      ENTRY(SIGNATURE_DIGEST_VERIFY_FINAL, signature_digest_verify_final, digest_verify_final),    \
      ENTRY(SIGNATURE_GET_CTX_PARAMS, signature_get_ctx_params, get_params),                       \
      ENTRY(SIGNATURE_GETTABLE_CTX_PARAMS, signature_gettable_ctx_params, name##_gettable),        \
      ENTRY(SIGNATURE_SET_CTX_PARAMS, signature_set_ctx_params, set_params),                       \
      ENTRY(SIGNATURE_SETTABLE_CTX_PARAMS, signature_settable_ctx_params, name##_settable),        \
      ENTRY(SIGNATURE_GET_CTX_MD_PARAMS, signature_get_ctx_md_params, get_hash_params),            \
      ENTRY(SIGNATURE_GETTABLE_CTX_MD_PARAMS, signature_gettable_ctx_md_params,                    \
            gettable_hash_params),                                                                 \
      ENTRY(SIGNATURE_SET_CTX_MD_PARAMS, signature_set_ctx_md_params, set_hash_params),            \
      ENTRY(SIGNATURE_SETTABLE_CTX_MD_PARAMS, signature_settable_ctx_md_params,                    \
            settable_hash_params),                                                                 \
      {0, NULL},                                                                                   \
  };

SIGNATURE(ecdsa, CURVE_P256)
SIGNATURE(sm2, CURVE_SM2)

const OSSL_DISPATCH *const signature_tables[CURVE_COUNT] = {
    [CURVE_P256] = ecdsa_table, [CURVE_SM2] = sm2_table};
