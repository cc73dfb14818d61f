/* SM3: see provider-digest(7). */
#include "provider.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>

#define BLOCK_BYTES 64

struct hash {
  const struct provider *provider;
  provec_sm3_state state;
};

static void *duplicate(void *context) {
  const struct hash *hash = context;
  struct hash *copy = OPENSSL_memdup(hash, sizeof *hash);
  if (!copy)
    FAIL(hash->provider, REASON_MEMORY);
  return copy;
}

static void *new_hash(void *provider) {
  return duplicate(&(struct hash){.provider = provider});
}

static void free_hash(void *context) {
  OPENSSL_clear_free(context, sizeof(struct hash));
}

static int init(void *context, const OSSL_PARAM params[]) {
  struct hash *hash = context;
  (void)params;
  provec_status status = provec_sm3_init(&hash->state);
  return status == PROVEC_OK || FAIL(hash->provider, status);
}

static int update(void *context, const unsigned char *data, size_t data_len) {
  struct hash *hash = context;
  provec_status status = provec_sm3_update(&hash->state, data, data_len);
  return status == PROVEC_OK || FAIL(hash->provider, status);
}

static int finish(void *context, unsigned char *digest, size_t *digest_len, size_t capacity) {
  struct hash *hash = context;
  provec_status status =
      capacity < PROVEC_SM3_BYTES ? PROVEC_ERR_CAPACITY : provec_sm3_final(&hash->state, digest);
  if (status != PROVEC_OK)
    return FAIL(hash->provider, status);
  *digest_len = PROVEC_SM3_BYTES;
  return 1;
}

static const OSSL_PARAM *gettable_params(void *provider) {
  static const OSSL_PARAM list[] = {
      OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_BLOCK_SIZE, NULL),
      OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_SIZE, NULL),
      OSSL_PARAM_int(OSSL_DIGEST_PARAM_XOF, NULL),
      OSSL_PARAM_int(OSSL_DIGEST_PARAM_ALGID_ABSENT, NULL),
      OSSL_PARAM_END,
  };
  (void)provider;
  return list;
}

static bool give(OSSL_PARAM params[], const char *name, size_t value) {
  OSSL_PARAM *param = OSSL_PARAM_locate(params, name);
  return !param || OSSL_PARAM_set_size_t(param, value);
}

static int get_params(OSSL_PARAM params[]) {
  return give(params, OSSL_DIGEST_PARAM_BLOCK_SIZE, BLOCK_BYTES) &&
         give(params, OSSL_DIGEST_PARAM_SIZE, PROVEC_SM3_BYTES) &&
         give(params, OSSL_DIGEST_PARAM_XOF, 0) && give(params, OSSL_DIGEST_PARAM_ALGID_ABSENT, 0);
}

static const OSSL_DISPATCH table[] = {
    ENTRY(DIGEST_NEWCTX, digest_newctx, new_hash),
    ENTRY(DIGEST_FREECTX, digest_freectx, free_hash),
    ENTRY(DIGEST_DUPCTX, digest_dupctx, duplicate),
    ENTRY(DIGEST_INIT, digest_init, init),
    ENTRY(DIGEST_UPDATE, digest_update, update),
    ENTRY(DIGEST_FINAL, digest_final, finish),
    ENTRY(DIGEST_GET_PARAMS, digest_get_params, get_params),
    ENTRY(DIGEST_GETTABLE_PARAMS, digest_gettable_params, gettable_params),
    {0, NULL},
};

const OSSL_ALGORITHM digests[] = {
    {"SM3:1.2.156.10197.1.401", PROVIDER_PROPERTY, table, "provec"},
    {0},
};
