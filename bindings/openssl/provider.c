/* The module's entry point: starting, stopping, and listing the algorithms. */
#include "provider.h"

#include "key.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <openssl/provider.h>
#include <string.h>

static void teardown(void *context) {
  struct provider *provider = context;
  for (size_t i = 0; i < CURVE_COUNT; i++)
    if (provider->families[i].blank)
      provider->families[i].stock.keymgmt_free(provider->families[i].blank);
  if (provider->default_provider)
    OSSL_PROVIDER_unload(provider->default_provider);
  OSSL_LIB_CTX_free(provider->library);
  OPENSSL_free(provider);
}

static const OSSL_PARAM *gettable_params(void *context) {
  static const OSSL_PARAM list[] = {
      OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
      OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
      OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
      OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
      OSSL_PARAM_END,
  };
  (void)context;
  return list;
}

static bool give_text(OSSL_PARAM params[], const char *name, const char *text) {
  OSSL_PARAM *param = OSSL_PARAM_locate(params, name);
  return !param || OSSL_PARAM_set_utf8_ptr(param, text);
}

/* The build information is the name of the tier. */
static int get_params(void *context, OSSL_PARAM params[]) {
  const struct provider *provider = context;
  const char *tier = NULL;
  provec_status status = provec_tier_get(&tier);
  if (status != PROVEC_OK)
    return FAIL(provider, status);
  OSSL_PARAM *running = OSSL_PARAM_locate(params, OSSL_PROV_PARAM_STATUS);
  return give_text(params, OSSL_PROV_PARAM_NAME, "provec") &&
         give_text(params, OSSL_PROV_PARAM_VERSION, PROVEC_VERSION) &&
         give_text(params, OSSL_PROV_PARAM_BUILDINFO, tier) &&
         (!running || OSSL_PARAM_set_int(running, 1));
}

static const OSSL_ALGORITHM *query_operation(void *context, int operation, int *no_cache) {
  const struct provider *provider = context;
  *no_cache = 0;
  switch (operation) {
  case OSSL_OP_DIGEST:
    return digests;
  case OSSL_OP_KEYMGMT:
    return provider->key_managers;
  case OSSL_OP_KEYEXCH:
    return provider->exchanges;
  case OSSL_OP_SIGNATURE:
    return provider->signatures;
  case OSSL_OP_ASYM_CIPHER:
    return provider->encryptions;
  case OSSL_OP_ENCODER:
    return provider->encoders.algorithms;
  default:
    return NULL;
  }
}

static const OSSL_ITEM *get_reason_strings(void *context) {
  return ((const struct provider *)context)->errors.texts;
}

static void offer(OSSL_ALGORITHM *list, const char *names, const OSSL_DISPATCH *table) {
  while (list->algorithm_names)
    list++;
  if (names)
    *list = (OSSL_ALGORITHM){names, PROVIDER_PROPERTY, table, "provec"};
}

/* A family is left out if this OpenSSL was built without it. */
static bool add_family(struct provider *provider, enum curve_id id) {
  struct family *family = &provider->families[id];
  family->provider = provider;
  family->curve = &curves[id];
  stock_load(&family->stock, provider->default_provider, family->curve);
  if (!family->stock.key_names)
    return true;
  family->blank = key_new_blank(family);
  if (!family->blank)
    return false;
  key_manager_prepare(family);
  offer(provider->key_managers, family->stock.key_names, key_manager_tables[id]);
  offer(provider->exchanges, family->stock.exchange_names, exchange_tables[id]);
  offer(provider->signatures, family->stock.signature_names, signature_tables[id]);
  offer(provider->encryptions, family->stock.encryption_names, encryption_tables[id]);
  encoders_add(&provider->encoders, provider->default_provider, family->curve);
  return true;
}

static const char *core_version(const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *calls) {
  const char *version = "unknown";
  OSSL_PARAM params[] = {
      OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_CORE_VERSION, (void *)&version, 0),
      OSSL_PARAM_END,
  };
  for (; calls->function_id != 0; calls++)
    if (calls->function_id == OSSL_FUNC_CORE_GET_PARAMS)
      OSSL_FUNC_core_get_params(calls)(core, params);
  return version;
}

/* OpenSSL does not have the texts of the reasons yet, so these errors carry their own. */
static int start(struct provider *provider, const OSSL_DISPATCH *calls) {
  /* OpenSSL 4 can load the module, but has another SM2 ID for a signature that names none. */
  const char *version = core_version(provider->errors.core, calls);
  if (strncmp(version, "3.", 2) != 0)
    return FAIL_WITH(provider, REASON_CANNOT_START, "provec needs OpenSSL 3, not %s", version);
  const char *tier = NULL;
  provec_status status = provec_tier_get(&tier);
  if (status != PROVEC_OK)
    return FAIL_WITH(provider, status, "PROVEC_TIER: %s", provec_strerror(status));
  provider->library = OSSL_LIB_CTX_new_child(provider->errors.core, calls);
  if (provider->library)
    provider->default_provider = OSSL_PROVIDER_load(provider->library, "default");
  if (!provider->default_provider)
    return FAIL_WITH(provider, REASON_CANNOT_START, "provec cannot load the default provider");
  for (enum curve_id id = 0; id < CURVE_COUNT; id++)
    if (!add_family(provider, id))
      return FAIL_WITH(provider, REASON_CANNOT_START, "the default provider refuses the group %s",
                       curves[id].group);
  return 1;
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **provctx) {
  static const OSSL_DISPATCH table[] = {
      ENTRY(PROVIDER_TEARDOWN, provider_teardown, teardown),
      ENTRY(PROVIDER_GETTABLE_PARAMS, provider_gettable_params, gettable_params),
      ENTRY(PROVIDER_GET_PARAMS, provider_get_params, get_params),
      ENTRY(PROVIDER_QUERY_OPERATION, provider_query_operation, query_operation),
      ENTRY(PROVIDER_GET_REASON_STRINGS, provider_get_reason_strings, get_reason_strings),
      ENTRY(PROVIDER_GET_CAPABILITIES, provider_get_capabilities, tls_groups),
      {0, NULL},
  };
  struct provider *provider = OPENSSL_zalloc(sizeof *provider);
  if (!provider)
    return 0;
  if (!errors_init(&provider->errors, handle, in) || !start(provider, in)) {
    teardown(provider);
    return 0;
  }
  *out = table;
  *provctx = provider;
  return 1;
}
