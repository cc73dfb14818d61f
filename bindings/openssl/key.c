#include "key.h"

#include "params.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <string.h>

struct key *key_new(const struct family *family) {
  struct key *key = OPENSSL_zalloc(sizeof *key);
  if (!key) {
    FAIL(family->provider, REASON_MEMORY);
    return NULL;
  }
  key->family = family;
  atomic_init(&key->references, 1);
  atomic_init(&key->twin, NULL);
  return key;
}

struct key *key_from_twin(const struct family *family, void *twin) {
  if (!twin)
    return NULL;
  struct key *key = key_new(family);
  if (!key) {
    family->stock.keymgmt_free(twin);
    return NULL;
  }
  key->twin = twin;
  if (key_follow_twin(key))
    return key;
  key_free(key);
  return NULL;
}

void key_free(struct key *key) {
  if (!key || atomic_fetch_sub(&key->references, 1) > 1)
    return;
  if (key->twin)
    key->family->stock.keymgmt_free(key->twin);
  key_drop_bytes(key);
  OPENSSL_free(key);
}

void key_hold(struct key **holder, struct key *key) {
  if (key)
    atomic_fetch_add(&key->references, 1);
  key_free(*holder);
  *holder = key;
}

bool key_add_secret(struct key *key) {
  key->secret = OPENSSL_secure_zalloc(SECRET_BYTES);
  return key->secret || FAIL(key->family->provider, REASON_MEMORY);
}

void key_drop_bytes(struct key *key) {
  OPENSSL_secure_clear_free(key->secret, SECRET_BYTES);
  key->secret = NULL;
  key->has_point = false;
  key->form = KEY_FOREIGN;
}

bool key_suits(const struct key *key, const struct family *family) {
  return (key->family->curve->id == CURVE_X25519) == (family->curve->id == CURVE_X25519) ||
         FAIL(family->provider, REASON_KEY_TYPE);
}

/* ---- From the bytes to the twin ---- */

static bool fill_twin(void *twin, const struct key *key) {
  const struct curve *curve = key->family->curve;
  uint8_t secret[SECRET_BYTES];
  OSSL_PARAM params[4], *next = params;
  if (curve->id != CURVE_X25519)
    *next++ = OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, (char *)curve->group, 0);
  if (key->has_point)
    *next++ = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY, (void *)key->point,
                                                curve->point_len);
  if (key->secret) {
    params_order_secret(curve, secret, key->secret, SECRET_BYTES);
    *next++ = params_secret(curve, secret);
  }
  *next = OSSL_PARAM_construct_end();
  bool filled =
      next == params || key->family->stock.keymgmt_import(twin, OSSL_KEYMGMT_SELECT_ALL, params);
  provec_wipe(secret, sizeof secret);
  return filled;
}

static void *make_twin(const struct key *key) {
  const struct stock *stock = &key->family->stock;
  void *twin = stock->keymgmt_new(stock->context);
  if (twin && (key->form == KEY_FOREIGN || fill_twin(twin, key)))
    return twin;
  if (twin)
    stock->keymgmt_free(twin);
  FAIL(key->family->provider, REASON_MEMORY);
  return NULL;
}

void *key_new_blank(const struct family *family) {
  return make_twin(&(struct key){.family = family, .form = KEY_PLAIN});
}

/* Threads may race to make the twin. No lock is held, so a fork cannot leave one locked. */
void *key_twin(const struct key *key) {
  void *first = key->twin;
  if (first)
    return first;
  void *made = make_twin(key);
  if (!made || atomic_compare_exchange_strong(&((struct key *)key)->twin, &first, made))
    return made;
  key->family->stock.keymgmt_free(made);
  return first;
}

/* ---- From the twin to the bytes ---- */

static bool ask_twin(const struct key *key, OSSL_PARAM *param) {
  OSSL_PARAM params[] = {*param, OSSL_PARAM_END};
  bool answered = key->family->stock.keymgmt_get_params(key->twin, params);
  *param = params[0];
  return answered && OSSL_PARAM_modified(param);
}

/* The default provider names a group of explicit parameters only if they are all a named one's. */
static bool twin_is_on_curve(const struct key *key) {
  const struct curve *curve = key->family->curve;
  char group[32] = "";
  OSSL_PARAM param = OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, group, sizeof group - 1);
  return curve->id == CURVE_X25519 || (ask_twin(key, &param) && strcmp(group, curve->group) == 0);
}

static bool read_point(struct key *key) {
  const struct curve *curve = key->family->curve;
  OSSL_PARAM param =
      OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, key->point, curve->point_len);
  key->has_point = ask_twin(key, &param) && param.return_size == curve->point_len &&
                   curve->check_point(key->point, curve->point_len) == PROVEC_OK;
  return key->has_point;
}

static bool read_secret(struct key *key) {
  const struct curve *curve = key->family->curve;
  uint8_t secret[SECRET_BYTES] = {0};
  OSSL_PARAM param = params_secret(curve, secret);
  bool read = ask_twin(key, &param);
  params_order_secret(curve, key->secret, secret, SECRET_BYTES);
  provec_wipe(secret, sizeof secret);
  return read && curve->check_secret(key->secret) == PROVEC_OK;
}

bool key_follow_twin(struct key *key) {
  const struct errors *errors = &key->family->provider->errors;
  OSSL_FUNC_keymgmt_has_fn *has = key->family->stock.keymgmt_has;
  key_drop_bytes(key);
  if (has(key->twin, OSSL_KEYMGMT_SELECT_PRIVATE_KEY) && !key_add_secret(key))
    return false;
  /* A question that the twin refuses only means that the key is not for provec. */
  errors->set_mark(errors->core);
  if (stack_is_ample() && twin_is_on_curve(key) && (!key->secret || read_secret(key)) &&
      (!has(key->twin, OSSL_KEYMGMT_SELECT_PUBLIC_KEY) || read_point(key)))
    key->form = KEY_SERVED;
  else
    key_drop_bytes(key);
  errors->pop_to_mark(errors->core);
  return true;
}
