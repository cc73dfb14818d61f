/* The key managers of X25519, EC and SM2: see provider-keymgmt(7).
 *
 * Each function answers from the bytes where a handshake would ask, and otherwise from the twin. */
#include "key.h"
#include "keygen.h"
#include "params.h"

#include <openssl/core_names.h>
#include <string.h>

static void free_key(void *key) {
  key_free(key);
}

static int has(const void *data, int selection) {
  const struct key *key = data;
  if (!key)
    return 0;
  if (key->form != KEY_FOREIGN)
    return (key->has_point || !(selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY)) &&
           (key->secret || !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY));
  void *twin = key_twin(key);
  return twin && key->family->stock.keymgmt_has(twin, selection);
}

static int match(const void *first, const void *second, int selection) {
  const struct key *key = first;
  void *twin = key_twin(key), *other = key_twin(second);
  return twin && other && key->family->stock.keymgmt_match(twin, other, selection);
}

/* P-256 and SM2 have prime order, so a point that provec accepts passes the full check. */
static int validate(const void *data, int selection, int depth) {
  const struct key *key = data;
  if (selection == OSSL_KEYMGMT_SELECT_PUBLIC_KEY && key->has_point)
    return 1;
  void *twin = key_twin(key);
  return twin && key->family->stock.keymgmt_validate(twin, selection, depth);
}

static void *duplicate(const void *data, int selection) {
  const struct key *key = data;
  if (key->form == KEY_PLAIN && (selection & OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS) &&
      !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR)) {
    struct key *copy = key_new(key->family);
    if (copy)
      copy->form = KEY_PLAIN;
    return copy;
  }
  void *twin = key_twin(key);
  return twin ? key_from_twin(key->family, key->family->stock.keymgmt_dup(twin, selection)) : NULL;
}

/* ---- Import and export ---- */

static void take_point(struct key *key, const OSSL_PARAM *point) {
  memcpy(key->point, point->data, point->data_size);
  key->has_point = true;
}

static bool take_secret(struct key *key, const OSSL_PARAM *secret) {
  const struct curve *curve = key->family->curve;
  if (!params_is_secret(curve, secret) || !key_add_secret(key))
    return false;
  params_order_secret(curve, key->secret, secret->data, secret->data_size);
  return curve->check_secret(key->secret) == PROVEC_OK;
}

/* Whether the parameters were those of a plain key, which `key` then is. */
static bool import_plain(struct key *key, int selection, const OSSL_PARAM params[]) {
  const struct curve *curve = key->family->curve;
  bool has_group = false;
  for (; !params_empty(params); params++) {
    if (params_is(params, OSSL_PKEY_PARAM_PUB_KEY)) {
      /* The default provider takes a point for either half, and its hybrid groups rely on it. */
      if (!(selection & OSSL_KEYMGMT_SELECT_KEYPAIR) || key->has_point ||
          !params_is_point(curve, params))
        return false;
      take_point(key, params);
    } else if (params_is(params, OSSL_PKEY_PARAM_PRIV_KEY)) {
      if (!(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) || key->secret ||
          !take_secret(key, params))
        return false;
    } else if (params_is_group(curve, params)) {
      has_group = true;
    } else if (!params_is_default(params)) {
      return false;
    }
  }
  if (curve->id != CURVE_X25519)
    return has_group && (selection & OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS);
  /* OpenSSL derives a missing public key for X25519, and for no other curve. */
  if (key->secret && !key->has_point)
    key->has_point = provec_x25519_public_key(key->point, key->secret) == PROVEC_OK;
  return key->has_point;
}

static int import_key(void *data, int selection, const OSSL_PARAM params[]) {
  struct key *key = data;
  if (key->form == KEY_FOREIGN && !key->twin && stack_is_ample()) {
    if (import_plain(key, selection, params)) {
      key->form = KEY_PLAIN;
      return 1;
    }
    key_drop_bytes(key);
  }
  void *twin = key_twin(key);
  if (!twin)
    return 0;
  int result = key->family->stock.keymgmt_import(twin, selection, params);
  return key_follow_twin(key) ? result : 0;
}

static int export_key(void *data, int selection, OSSL_CALLBACK *callback, void *argument) {
  const struct key *key = data;
  /* X25519 has no parameters, but OpenSSL exports them to compare keys of two providers. */
  if (key->family->curve->id == CURVE_X25519 && selection == OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS)
    return callback((const OSSL_PARAM[]){OSSL_PARAM_END}, argument);
  void *twin = key_twin(key);
  return twin && key->family->stock.keymgmt_export(twin, selection, callback, argument);
}

/* ---- Parameters ---- */

static int get_params(void *data, OSSL_PARAM params[]) {
  const struct key *key = data;
  const struct family *family = key->family;
  if (key->form == KEY_PLAIN && params_ask_only_the_curve(params))
    return family->stock.keymgmt_get_params(family->blank, params);
  if (key->form == KEY_PLAIN && key->has_point &&
      params_only(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY))
    return OSSL_PARAM_set_octet_string(params, key->point, family->curve->point_len);
  void *twin = key_twin(key);
  return twin && family->stock.keymgmt_get_params(twin, params);
}

static int set_params(void *data, const OSSL_PARAM params[]) {
  struct key *key = data;
  if (key->form == KEY_PLAIN && !key->twin && !key->secret &&
      params_only(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY) &&
      params_is_point(key->family->curve, params)) {
    take_point(key, params);
    return 1;
  }
  void *twin = key_twin(key);
  if (!twin)
    return 0;
  int result = key->family->stock.keymgmt_set_params(twin, params);
  return key_follow_twin(key) ? result : 0;
}

/* ---- The tables ---- */

/* OpenSSL calls these without a context. They give constants, so those of any load will do. */
static struct {
  OSSL_FUNC_keymgmt_import_types_fn *_Atomic import_types;
  OSSL_FUNC_keymgmt_export_types_fn *_Atomic export_types;
  OSSL_FUNC_keymgmt_query_operation_name_fn *_Atomic operation_name;
} constants[CURVE_COUNT];

void key_manager_prepare(const struct family *family) {
  constants[family->curve->id].import_types = family->stock.keymgmt_import_types;
  constants[family->curve->id].export_types = family->stock.keymgmt_export_types;
  constants[family->curve->id].operation_name = family->stock.keymgmt_query_operation_name;
}

#define KEY_MANAGER(name, id)                                                                      \
  static void *name##_new(void *provider) {                                                        \
    return key_new(family_of(provider, id));                                                       \
  }                                                                                                \
  static void *name##_gen_init(void *provider, int selection, const OSSL_PARAM params[]) {         \
    return keygen_init(family_of(provider, id), selection, params);                                \
  }                                                                                                \
  static const OSSL_PARAM *name##_gen_settable(void *generator, void *provider) {                  \
    return keygen_settable_params(family_of(provider, id), generator);                             \
  }                                                                                                \
  static const OSSL_PARAM *name##_gettable(void *provider) {                                       \
    const struct stock *stock = &family_of(provider, id)->stock;                                   \
    return stock->keymgmt_gettable_params(stock->context);                                         \
  }                                                                                                \
  static const OSSL_PARAM *name##_settable(void *provider) {                                       \
    const struct stock *stock = &family_of(provider, id)->stock;                                   \
    return stock->keymgmt_settable_params(stock->context);                                         \
  }                                                                                                \
  static const OSSL_PARAM *name##_import_types(int selection) {                                    \
    return constants[id].import_types(selection);                                                  \
  }                                                                                                \
  static const OSSL_PARAM *name##_export_types(int selection) {                                    \
    return constants[id].export_types(selection);                                                  \
  }                                                                                                \
  static const char *name##_operation_name(int operation) {                                        \
    return constants[id].operation_name ? constants[id].operation_name(operation) : NULL;          \
  }                                                                                                \
  static const OSSL_DISPATCH name##_table[] = {                                                    \
      ENTRY(KEYMGMT_NEW, keymgmt_new, name##_new),                                                 \
      ENTRY(KEYMGMT_FREE, keymgmt_free, free_key),                                                 \
      ENTRY(KEYMGMT_DUP, keymgmt_dup, duplicate),                                                  \
      ENTRY(KEYMGMT_HAS, keymgmt_has, has),                                                        \
      ENTRY(KEYMGMT_MATCH, keymgmt_match, match),                                                  \
      ENTRY(KEYMGMT_VALIDATE, keymgmt_validate, validate),                                         \
      ENTRY(KEYMGMT_IMPORT, keymgmt_import, import_key),                                           \
      ENTRY(KEYMGMT_IMPORT_TYPES, keymgmt_import_types, name##_import_types),                      \
      ENTRY(KEYMGMT_EXPORT, keymgmt_export, export_key),                                           \
      ENTRY(KEYMGMT_EXPORT_TYPES, keymgmt_export_types, name##_export_types),                      \
      ENTRY(KEYMGMT_GET_PARAMS, keymgmt_get_params, get_params),                                   \
      ENTRY(KEYMGMT_GETTABLE_PARAMS, keymgmt_gettable_params, name##_gettable),                    \
      ENTRY(KEYMGMT_SET_PARAMS, keymgmt_set_params, set_params),                                   \
      ENTRY(KEYMGMT_SETTABLE_PARAMS, keymgmt_settable_params, name##_settable),                    \
      ENTRY(KEYMGMT_QUERY_OPERATION_NAME, keymgmt_query_operation_name, name##_operation_name),    \
      ENTRY(KEYMGMT_GEN_INIT, keymgmt_gen_init, name##_gen_init),                                  \
      ENTRY(KEYMGMT_GEN_SET_TEMPLATE, keymgmt_gen_set_template, keygen_set_template),              \
      ENTRY(KEYMGMT_GEN_SET_PARAMS, keymgmt_gen_set_params, keygen_set_params),                    \
      ENTRY(KEYMGMT_GEN_SETTABLE_PARAMS, keymgmt_gen_settable_params, name##_gen_settable),        \
      ENTRY(KEYMGMT_GEN, keymgmt_gen, keygen_generate),                                            \
      ENTRY(KEYMGMT_GEN_CLEANUP, keymgmt_gen_cleanup, keygen_cleanup),                             \
      {0, NULL},                                                                                   \
  };

KEY_MANAGER(x25519, CURVE_X25519)
KEY_MANAGER(ec, CURVE_P256)
KEY_MANAGER(sm2, CURVE_SM2)

const OSSL_DISPATCH *const key_manager_tables[CURVE_COUNT] = {
    [CURVE_X25519] = x25519_table, [CURVE_P256] = ec_table, [CURVE_SM2] = sm2_table};
