/* One loaded copy of the provider, and the algorithms that its files define.
 *
 * OpenSSL picks a provider by an algorithm's name, so this one receives every EC key and every
 * option. It computes what provec can, and passes the rest to the default provider: see stock.h. */
#ifndef PROVEC_OPENSSL_PROVIDER_H
#define PROVEC_OPENSSL_PROVIDER_H

#include "curves.h"
#include "encoders.h"
#include "errors.h"
#include "stock.h"

#define PROVIDER_PROPERTY "provider=provec"

/* A type of key, with what the default provider does for it. */
struct family {
  const struct provider *provider;
  const struct curve *curve;
  struct stock stock;
  /* A key of the default provider that has the curve and nothing else. It stands in for a real key
   * where only the curve matters. NULL if the family is not offered. */
  void *blank;
};

struct provider {
  struct errors errors;
  /* Mirrors the providers and the default properties of the program's library context. */
  OSSL_LIB_CTX *library;
  OSSL_PROVIDER *default_provider;
  struct family families[CURVE_COUNT];
  struct encoders encoders;
  /* Each list ends with a zeroed entry. */
  OSSL_ALGORITHM key_managers[CURVE_COUNT + 1];
  OSSL_ALGORITHM exchanges[CURVE_COUNT + 1];
  OSSL_ALGORITHM signatures[CURVE_COUNT + 1];
  OSSL_ALGORITHM encryptions[CURVE_COUNT + 1];
};

/* An entry of a dispatch table. It does not compile unless the function has the type of `name`. */
#define ENTRY(id, name, function)                                                                  \
  {OSSL_FUNC_##id, (void (*)(void)) _Generic(&(function), OSSL_FUNC_##name##_fn *: (function))}

static inline const struct family *family_of(const void *provider, enum curve_id id) {
  return &((const struct provider *)provider)->families[id];
}

/* The dispatch table of an operation on each curve, or NULL if the curve does not have it. */
extern const OSSL_DISPATCH *const key_manager_tables[CURVE_COUNT];
extern const OSSL_DISPATCH *const exchange_tables[CURVE_COUNT];
extern const OSSL_DISPATCH *const signature_tables[CURVE_COUNT];
extern const OSSL_DISPATCH *const encryption_tables[CURVE_COUNT];
extern const OSSL_ALGORITHM digests[];

/* Must precede any use of the family's key manager. */
void key_manager_prepare(const struct family *family);

OSSL_FUNC_provider_get_capabilities_fn tls_groups;

#endif
