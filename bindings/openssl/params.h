/* Recognising the parameters of a plain key. What these functions do not recognise is no error: it
 * is left to the default provider. */
#ifndef PROVEC_OPENSSL_PARAMS_H
#define PROVEC_OPENSSL_PARAMS_H

#include "curves.h"

#include <openssl/params.h>
#include <stdbool.h>

static inline bool params_empty(const OSSL_PARAM params[]) {
  return !params || !params->key;
}

bool params_is(const OSSL_PARAM *param, const char *name);

/* Whether the list has just one parameter, of that name. */
bool params_only(const OSSL_PARAM params[], const char *name);

/* Whether the parameter names the curve's group. */
bool params_is_group(const struct curve *curve, const OSSL_PARAM *param);

/* Whether the parameter sets an option of an EC key to its default. */
bool params_is_default(const OSSL_PARAM *param);

/* Whether the parameter holds an uncompressed point that provec accepts. */
bool params_is_point(const struct curve *curve, const OSSL_PARAM *param);

/* Whether the parameter has the type and size of a private key. Its value is not read. */
bool params_is_secret(const struct curve *curve, const OSSL_PARAM *param);

/* Whether every parameter asks something that all plain keys of a curve have in common. */
bool params_ask_only_the_curve(const OSSL_PARAM params[]);

/* The parameter of a private key, whose bytes are in OpenSSL's order. */
OSSL_PARAM params_secret(const struct curve *curve, uint8_t secret[SECRET_BYTES]);

/* Copies a private key from provec's order of bytes to OpenSSL's or back. One from OpenSSL may be
 * short, and gets leading zeros. */
void params_order_secret(const struct curve *curve, uint8_t to[SECRET_BYTES], const uint8_t *from,
                         size_t from_len);

#endif
