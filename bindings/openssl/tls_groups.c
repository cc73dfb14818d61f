/* The TLS groups of the key types that the provider takes over.
 *
 * The libssl of OpenSSL 3.0 drops a group unless the provider that declares it is also the one that
 * manages its keys. So this declares the default provider's groups of those types again. */
#include "provider.h"

#include <openssl/core_names.h>
#include <openssl/params.h>
#include <openssl/provider.h>
#include <strings.h>

struct listener {
  const struct provider *provider;
  OSSL_CALLBACK *callback;
  void *argument;
};

static int pass_on_if_ours(const OSSL_PARAM group[], void *context) {
  const struct listener *listener = context;
  const OSSL_PARAM *param = OSSL_PARAM_locate_const(group, OSSL_CAPABILITY_TLS_GROUP_ALG);
  const char *key_type = NULL;
  if (!OSSL_PARAM_get_utf8_string_ptr(param, &key_type))
    return 0;
  for (enum curve_id id = 0; id < CURVE_COUNT; id++)
    if (listener->provider->families[id].blank && strcasecmp(key_type, curves[id].key_type) == 0)
      return listener->callback(group, listener->argument);
  return 1;
}

int tls_groups(void *provctx, const char *capability, OSSL_CALLBACK *cb, void *arg) {
  struct listener listener = {provctx, cb, arg};
  if (strcasecmp(capability, "TLS-GROUP") != 0)
    return 1;
  return OSSL_PROVIDER_get_capabilities(listener.provider->default_provider, capability,
                                        pass_on_if_ours, &listener);
}
