#include "stock.h"

#include <openssl/provider.h>
#include <string.h>

const OSSL_ALGORITHM *stock_algorithms(const OSSL_PROVIDER *provider, int operation) {
  static const OSSL_ALGORITHM none = {0};
  int no_cache = 0;
  const OSSL_ALGORITHM *list = OSSL_PROVIDER_query_operation(provider, operation, &no_cache);
  return list ? list : &none;
}

bool stock_is_named(const OSSL_ALGORITHM *algorithm, const char *name) {
  size_t len = strcspn(algorithm->algorithm_names, ":");
  return len == strlen(name) && memcmp(algorithm->algorithm_names, name, len) == 0;
}

static const OSSL_ALGORITHM *find(const OSSL_PROVIDER *provider, int operation, const char *name) {
  for (const OSSL_ALGORITHM *a = stock_algorithms(provider, operation); a->algorithm_names; a++)
    if (name && stock_is_named(a, name))
      return a;
  return NULL;
}

/* The entry with that number, or else the zeroed one that ends the table. */
static const OSSL_DISPATCH *entry(const OSSL_ALGORITHM *algorithm, int id) {
  const OSSL_DISPATCH *found = algorithm->implementation;
  while (found->function_id != 0 && found->function_id != id)
    found++;
  return found;
}

#define MAY(id, name) stock->name = OSSL_FUNC_##name(entry(algorithm, OSSL_FUNC_##id));
#define MUST(id, name) MAY(id, name) complete = complete && stock->name;

/* Defines a function that gives the algorithm's names if it could take all that it must. */
#define LOADER(function, type, LIST)                                                               \
  static const char *function(struct type *stock, const OSSL_ALGORITHM *algorithm) {               \
    bool complete = true;                                                                          \
    if (!algorithm)                                                                                \
      return NULL;                                                                                 \
    LIST(MUST, MAY)                                                                                \
    return complete ? algorithm->algorithm_names : NULL;                                           \
  }

LOADER(load_keys, stock, STOCK_KEYMGMT)
LOADER(load_exchange, stock, STOCK_KEYEXCH)
LOADER(load_signature, stock, STOCK_SIGNATURE)
LOADER(load_encryption, stock, STOCK_ASYM_CIPHER)
LOADER(load_encoder, stock_encoder, STOCK_ENCODER)

void stock_load(struct stock *stock, const OSSL_PROVIDER *provider, const struct curve *curve) {
  stock->context = OSSL_PROVIDER_get0_provider_ctx(provider);
  stock->key_names = load_keys(stock, find(provider, OSSL_OP_KEYMGMT, curve->key_type));
  stock->exchange_names = load_exchange(stock, find(provider, OSSL_OP_KEYEXCH, curve->exchange));
  stock->signature_names =
      load_signature(stock, find(provider, OSSL_OP_SIGNATURE, curve->signature));
  stock->encryption_names =
      load_encryption(stock, find(provider, OSSL_OP_ASYM_CIPHER, curve->encryption));
}

bool stock_load_encoder(struct stock_encoder *stock, const OSSL_PROVIDER *provider,
                        const OSSL_ALGORITHM *algorithm) {
  stock->context = OSSL_PROVIDER_get0_provider_ctx(provider);
  return load_encoder(stock, algorithm) != NULL;
}
