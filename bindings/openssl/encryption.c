/* SM2 encryption: see provider-asym_cipher(7).
 *
 * A context of the default provider keeps the parameters and answers for sizes, with the blank key.
 * It gets the real key only for what provec refuses: another digest, or a ciphertext in lax DER. */
#include "key.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <string.h>

struct cipher {
  const struct family *family;
  void *stock;
  struct key *key;
};

/* Takes over `stock`. */
static struct cipher *wrap(const struct family *family, void *stock) {
  if (!stock)
    return NULL;
  struct cipher *cipher = OPENSSL_zalloc(sizeof *cipher);
  if (cipher) {
    *cipher = (struct cipher){.family = family, .stock = stock};
  } else {
    family->stock.asym_cipher_freectx(stock);
    FAIL(family->provider, REASON_MEMORY);
  }
  return cipher;
}

static void *new_cipher(void *provider) {
  const struct family *family = family_of(provider, CURVE_SM2);
  return wrap(family, family->stock.asym_cipher_newctx(family->stock.context));
}

static void free_cipher(void *context) {
  struct cipher *cipher = context;
  cipher->family->stock.asym_cipher_freectx(cipher->stock);
  key_free(cipher->key);
  OPENSSL_free(cipher);
}

static void *duplicate(void *context) {
  const struct cipher *cipher = context;
  const struct family *family = cipher->family;
  struct cipher *copy = wrap(family, family->stock.asym_cipher_dupctx(cipher->stock));
  if (copy)
    key_hold(&copy->key, cipher->key);
  return copy;
}

static int start(struct cipher *cipher, OSSL_FUNC_asym_cipher_encrypt_init_fn *init,
                 struct key *key, const OSSL_PARAM params[]) {
  if (!key)
    return FAIL(cipher->family->provider, REASON_NO_KEY);
  if (!key_suits(key, cipher->family))
    return 0;
  key_hold(&cipher->key, key);
  void *stock_key = key->form == KEY_FOREIGN ? key_twin(key) : cipher->family->blank;
  return stock_key && init(cipher->stock, stock_key, params);
}

static int encrypt_init(void *context, void *key, const OSSL_PARAM params[]) {
  struct cipher *cipher = context;
  return start(cipher, cipher->family->stock.asym_cipher_encrypt_init, key, params);
}

static int decrypt_init(void *context, void *key, const OSSL_PARAM params[]) {
  struct cipher *cipher = context;
  return start(cipher, cipher->family->stock.asym_cipher_decrypt_init, key, params);
}

static int get_params(void *context, OSSL_PARAM params[]) {
  const struct cipher *cipher = context;
  return cipher->family->stock.asym_cipher_get_ctx_params(cipher->stock, params);
}

static int set_params(void *context, const OSSL_PARAM params[]) {
  const struct cipher *cipher = context;
  return cipher->family->stock.asym_cipher_set_ctx_params(cipher->stock, params);
}

static const OSSL_PARAM *gettable_params(void *context, void *provider) {
  const struct cipher *cipher = context;
  const struct stock *stock = &family_of(provider, CURVE_SM2)->stock;
  return stock->asym_cipher_gettable_ctx_params(cipher ? cipher->stock : NULL, stock->context);
}

static const OSSL_PARAM *settable_params(void *context, void *provider) {
  const struct cipher *cipher = context;
  const struct stock *stock = &family_of(provider, CURVE_SM2)->stock;
  return stock->asym_cipher_settable_ctx_params(cipher ? cipher->stock : NULL, stock->context);
}

static bool uses_sm3(struct cipher *cipher) {
  char name[64] = "";
  OSSL_PARAM params[] = {
      OSSL_PARAM_utf8_string(OSSL_ASYM_CIPHER_PARAM_DIGEST, name, sizeof name - 1),
      OSSL_PARAM_END,
  };
  return get_params(cipher, params) && (!*name || strcmp(name, OSSL_DIGEST_NAME_SM3) == 0);
}

static bool give_real_key(struct cipher *cipher, OSSL_FUNC_asym_cipher_encrypt_init_fn *init) {
  void *twin = key_twin(cipher->key);
  return twin && init(cipher->stock, twin, NULL);
}

/* Whether the key has that part, in either form. The default provider does not check. */
static bool require(const struct cipher *cipher, int part) {
  void *twin = key_twin(cipher->key);
  return twin && (cipher->family->stock.keymgmt_has(twin, part) ||
                  FAIL(cipher->family->provider, REASON_NO_KEY));
}

/* provec wants more room than OpenSSL tells its callers to give, so it writes elsewhere first. */
static int encrypt_message(void *context, unsigned char *out, size_t *out_len, size_t capacity,
                           const unsigned char *message, size_t message_len) {
  struct cipher *cipher = context;
  const struct family *family = cipher->family;
  const struct stock *stock = &family->stock;
  if (!out)
    return stock->asym_cipher_encrypt(cipher->stock, out, out_len, capacity, message, message_len);
  if (!key_serves_point(cipher->key, family) || !uses_sm3(cipher))
    return require(cipher, OSSL_KEYMGMT_SELECT_PUBLIC_KEY) &&
           give_real_key(cipher, stock->asym_cipher_encrypt_init) &&
           stock->asym_cipher_encrypt(cipher->stock, out, out_len, capacity, message, message_len);
  if (message_len > PROVEC_SM2_MAX_MESSAGE_BYTES)
    return FAIL(family->provider, PROVEC_ERR_MESSAGE_LENGTH);

  size_t room = message_len + PROVEC_SM2_MAX_OVERHEAD_BYTES, len = 0;
  uint8_t *ciphertext = OPENSSL_malloc(room);
  if (!ciphertext)
    return FAIL(family->provider, REASON_MEMORY);
  provec_status status =
      provec_sm2_encrypt(ciphertext, &len, room, PROVEC_SM2_DER, cipher->key->point,
                         PROVEC_POINT_BYTES, message, message_len);
  if (status == PROVEC_OK && len > capacity)
    status = PROVEC_ERR_CAPACITY;
  if (status == PROVEC_OK) {
    memcpy(out, ciphertext, len);
    *out_len = len;
  }
  OPENSSL_free(ciphertext);
  return status == PROVEC_OK || FAIL(family->provider, status);
}

static int decrypt_message(void *context, unsigned char *out, size_t *out_len, size_t capacity,
                           const unsigned char *ciphertext, size_t ciphertext_len) {
  struct cipher *cipher = context;
  const struct family *family = cipher->family;
  const struct stock *stock = &family->stock;
  if (out && key_serves_secret(cipher->key, family) && uses_sm3(cipher)) {
    size_t len = 0;
    provec_status status = provec_sm2_decrypt(out, &len, capacity, PROVEC_SM2_DER,
                                              cipher->key->secret, ciphertext, ciphertext_len);
    if (status == PROVEC_OK)
      *out_len = len;
    if (status != PROVEC_ERR_CIPHERTEXT_DER)
      return status == PROVEC_OK || FAIL(family->provider, status);
  }
  return (!out || (require(cipher, OSSL_KEYMGMT_SELECT_PRIVATE_KEY) &&
                   give_real_key(cipher, stock->asym_cipher_decrypt_init))) &&
         stock->asym_cipher_decrypt(cipher->stock, out, out_len, capacity, ciphertext,
                                    ciphertext_len);
}

static const OSSL_DISPATCH sm2_table[] = {
    ENTRY(ASYM_CIPHER_NEWCTX, asym_cipher_newctx, new_cipher),
    ENTRY(ASYM_CIPHER_FREECTX, asym_cipher_freectx, free_cipher),
    ENTRY(ASYM_CIPHER_DUPCTX, asym_cipher_dupctx, duplicate),
    ENTRY(ASYM_CIPHER_ENCRYPT_INIT, asym_cipher_encrypt_init, encrypt_init),
    ENTRY(ASYM_CIPHER_ENCRYPT, asym_cipher_encrypt, encrypt_message),
    ENTRY(ASYM_CIPHER_DECRYPT_INIT, asym_cipher_decrypt_init, decrypt_init),
    ENTRY(ASYM_CIPHER_DECRYPT, asym_cipher_decrypt, decrypt_message),
    ENTRY(ASYM_CIPHER_GET_CTX_PARAMS, asym_cipher_get_ctx_params, get_params),
    ENTRY(ASYM_CIPHER_GETTABLE_CTX_PARAMS, asym_cipher_gettable_ctx_params, gettable_params),
    ENTRY(ASYM_CIPHER_SET_CTX_PARAMS, asym_cipher_set_ctx_params, set_params),
    ENTRY(ASYM_CIPHER_SETTABLE_CTX_PARAMS, asym_cipher_settable_ctx_params, settable_params),
    {0, NULL},
};

const OSSL_DISPATCH *const encryption_tables[CURVE_COUNT] = {[CURVE_SM2] = sm2_table};
