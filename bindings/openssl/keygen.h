/* Generating keys and parameters, for the key managers. */
#ifndef PROVEC_OPENSSL_KEYGEN_H
#define PROVEC_OPENSSL_KEYGEN_H

#include "provider.h"

void *keygen_init(const struct family *family, int selection, const OSSL_PARAM params[]);
const OSSL_PARAM *keygen_settable_params(const struct family *family, void *context);
OSSL_FUNC_keymgmt_gen_set_params_fn keygen_set_params;
OSSL_FUNC_keymgmt_gen_set_template_fn keygen_set_template;
OSSL_FUNC_keymgmt_gen_fn keygen_generate;
OSSL_FUNC_keymgmt_gen_cleanup_fn keygen_cleanup;

#endif
