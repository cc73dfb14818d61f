#include "params.h"

#include <openssl/core_names.h>
#include <string.h>

bool params_is(const OSSL_PARAM *param, const char *name) {
  return strcmp(param->key, name) == 0;
}

bool params_only(const OSSL_PARAM params[], const char *name) {
  return !params_empty(params) && params_is(params, name) && params_empty(params + 1);
}

static bool is_text(const OSSL_PARAM *param, const char *name, const char *text) {
  return params_is(param, name) && param->data_type == OSSL_PARAM_UTF8_STRING && param->data &&
         param->data_size == strlen(text) && memcmp(param->data, text, param->data_size) == 0;
}

static bool is_zero(const OSSL_PARAM *param, const char *name) {
  static const int zero = 0;
  return params_is(param, name) && param->data_type == OSSL_PARAM_INTEGER && param->data &&
         param->data_size == sizeof zero && memcmp(param->data, &zero, sizeof zero) == 0;
}

bool params_is_group(const struct curve *curve, const OSSL_PARAM *param) {
  return is_text(param, OSSL_PKEY_PARAM_GROUP_NAME, curve->group) ||
         is_text(param, OSSL_PKEY_PARAM_GROUP_NAME, curve->group_alias);
}

bool params_is_default(const OSSL_PARAM *param) {
  return is_text(param, OSSL_PKEY_PARAM_EC_ENCODING, OSSL_PKEY_EC_ENCODING_GROUP) ||
         is_text(param, OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT,
                 OSSL_PKEY_EC_POINT_CONVERSION_FORMAT_UNCOMPRESSED) ||
         is_text(param, OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE, OSSL_PKEY_EC_GROUP_CHECK_DEFAULT) ||
         is_zero(param, OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS) ||
         is_zero(param, OSSL_PKEY_PARAM_USE_COFACTOR_ECDH);
}

bool params_is_point(const struct curve *curve, const OSSL_PARAM *param) {
  return param->data_type == OSSL_PARAM_OCTET_STRING && param->data &&
         param->data_size == curve->point_len &&
         curve->check_point(param->data, param->data_size) == PROVEC_OK;
}

bool params_is_secret(const struct curve *curve, const OSSL_PARAM *param) {
  if (curve->id == CURVE_X25519)
    return param->data_type == OSSL_PARAM_OCTET_STRING && param->data &&
           param->data_size == SECRET_BYTES;
  return param->data_type == OSSL_PARAM_UNSIGNED_INTEGER && param->data &&
         param->data_size <= SECRET_BYTES;
}

bool params_ask_only_the_curve(const OSSL_PARAM params[]) {
  static const char *const names[] = {
      OSSL_PKEY_PARAM_BITS,
      OSSL_PKEY_PARAM_SECURITY_BITS,
      OSSL_PKEY_PARAM_MAX_SIZE,
      "security-category", /* since OpenSSL 3.6 */
      OSSL_PKEY_PARAM_DEFAULT_DIGEST,
      OSSL_PKEY_PARAM_MANDATORY_DIGEST,
      OSSL_PKEY_PARAM_GROUP_NAME,
      OSSL_PKEY_PARAM_EC_FIELD_TYPE,
      OSSL_PKEY_PARAM_EC_ENCODING,
      OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT,
      OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS,
      NULL,
  };
  for (; !params_empty(params); params++) {
    const char *const *name = names;
    while (*name && !params_is(params, *name))
      name++;
    if (!*name)
      return false;
  }
  return true;
}

OSSL_PARAM params_secret(const struct curve *curve, uint8_t secret[SECRET_BYTES]) {
  return curve->id == CURVE_X25519
             ? OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, secret, SECRET_BYTES)
             : OSSL_PARAM_construct_BN(OSSL_PKEY_PARAM_PRIV_KEY, secret, SECRET_BYTES);
}

/* OpenSSL passes an integer in the machine's order. Byte by byte, no register holds much of it. */
void params_order_secret(const struct curve *curve, uint8_t to[SECRET_BYTES], const uint8_t *from,
                         size_t from_len) {
  bool reverse = curve->id != CURVE_X25519 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
  const volatile uint8_t *bytes = from;
  memset(to, 0, SECRET_BYTES);
  for (size_t i = 0; i < from_len; i++)
    to[SECRET_BYTES - from_len + i] = bytes[reverse ? from_len - 1 - i : i];
}
