/* X25519 and ECDH: see provider-keyexch(7).
 *
 * provec computes the whole, raw secret. At the first sign of anything else, such as another curve
 * or a KDF, the exchange is handed over to the default provider for good. */
#include "key.h"
#include "params.h"

#include <openssl/crypto.h>

struct exchange {
  const struct family *family;
  struct key *key, *peer;
  void *stock; /* NULL until the exchange is handed over */
};

static void *new_exchange(const struct family *family) {
  struct exchange *exchange = OPENSSL_zalloc(sizeof *exchange);
  if (exchange)
    exchange->family = family;
  else
    FAIL(family->provider, REASON_MEMORY);
  return exchange;
}

static void drop_stock(struct exchange *exchange) {
  if (exchange->stock)
    exchange->family->stock.keyexch_freectx(exchange->stock);
  exchange->stock = NULL;
}

static void free_exchange(void *context) {
  struct exchange *exchange = context;
  drop_stock(exchange);
  key_free(exchange->key);
  key_free(exchange->peer);
  OPENSSL_free(exchange);
}

static void *duplicate(void *context) {
  const struct exchange *exchange = context;
  struct exchange *copy = new_exchange(exchange->family);
  if (!copy)
    return NULL;
  key_hold(&copy->key, exchange->key);
  key_hold(&copy->peer, exchange->peer);
  if (!exchange->stock)
    return copy;
  copy->stock = exchange->family->stock.keyexch_dupctx(exchange->stock);
  if (copy->stock)
    return copy;
  free_exchange(copy);
  return NULL;
}

static bool give_peer(struct exchange *exchange, const struct key *peer) {
  void *twin = key_twin(peer);
  return twin && exchange->family->stock.keyexch_set_peer(exchange->stock, twin) > 0;
}

static bool hand_over(struct exchange *exchange) {
  const struct stock *stock = &exchange->family->stock;
  if (exchange->stock)
    return true;
  if (!exchange->key)
    return FAIL(exchange->family->provider, REASON_NO_KEY);
  void *twin = key_twin(exchange->key);
  exchange->stock = stock->keyexch_newctx(stock->context);
  if (twin && exchange->stock && stock->keyexch_init(exchange->stock, twin, NULL) &&
      (!exchange->peer || give_peer(exchange, exchange->peer)))
    return true;
  drop_stock(exchange);
  return false;
}

static int set_params(void *context, const OSSL_PARAM params[]) {
  struct exchange *exchange = context;
  OSSL_FUNC_keyexch_set_ctx_params_fn *set = exchange->family->stock.keyexch_set_ctx_params;
  return params_empty(params) || !set || (hand_over(exchange) && set(exchange->stock, params));
}

static int get_params(void *context, OSSL_PARAM params[]) {
  struct exchange *exchange = context;
  OSSL_FUNC_keyexch_get_ctx_params_fn *get = exchange->family->stock.keyexch_get_ctx_params;
  return get && hand_over(exchange) && get(exchange->stock, params);
}

static int init(void *context, void *key, const OSSL_PARAM params[]) {
  struct exchange *exchange = context;
  if (!key)
    return FAIL(exchange->family->provider, REASON_NO_KEY);
  if (!key_suits(key, exchange->family))
    return 0;
  drop_stock(exchange);
  key_hold(&exchange->key, key);
  key_hold(&exchange->peer, NULL);
  return (key_serves_secret(key, exchange->family) || hand_over(exchange)) &&
         set_params(exchange, params);
}

static int set_peer(void *context, void *peer) {
  struct exchange *exchange = context;
  if (!peer)
    return FAIL(exchange->family->provider, REASON_NO_KEY);
  if (!key_suits(peer, exchange->family))
    return 0;
  if ((exchange->stock || !key_serves_point(peer, exchange->family)) &&
      !(hand_over(exchange) && give_peer(exchange, peer)))
    return 0;
  key_hold(&exchange->peer, peer);
  return 1;
}

static int derive(void *context, unsigned char *shared, size_t *shared_len, size_t capacity) {
  struct exchange *exchange = context;
  const struct family *family = exchange->family;
  if (exchange->stock || !key_serves_secret(exchange->key, family) ||
      !key_serves_point(exchange->peer, family) || (shared && capacity < SECRET_BYTES))
    return hand_over(exchange) &&
           family->stock.keyexch_derive(exchange->stock, shared, shared_len, capacity);
  if (shared) {
    provec_status status =
        family->curve->agree(shared, exchange->key->secret, exchange->peer->point);
    if (status != PROVEC_OK)
      return FAIL(family->provider, status);
  }
  *shared_len = SECRET_BYTES;
  return 1;
}

static const OSSL_PARAM *ask_list(OSSL_FUNC_keyexch_gettable_ctx_params_fn *list,
                                  const struct exchange *exchange, const struct stock *stock) {
  return list ? list(exchange ? exchange->stock : NULL, stock->context) : NULL;
}

#define EXCHANGE(name, id)                                                                         \
  static void *name##_new(void *provider) {                                                        \
    return new_exchange(family_of(provider, id));                                                  \
  }                                                                                                \
  static const OSSL_PARAM *name##_gettable(void *exchange, void *provider) {                       \
    const struct stock *stock = &family_of(provider, id)->stock;                                   \
    return ask_list(stock->keyexch_gettable_ctx_params, exchange, stock);                          \
  }                                                                                                \
  static const OSSL_PARAM *name##_settable(void *exchange, void *provider) {                       \
    const struct stock *stock = &family_of(provider, id)->stock;                                   \
    return ask_list(stock->keyexch_settable_ctx_params, exchange, stock);                          \
  }                                                                                                \
  static const OSSL_DISPATCH name##_table[] = {                                                    \
      ENTRY(KEYEXCH_NEWCTX, keyexch_newctx, name##_new),                                           \
      ENTRY(KEYEXCH_FREECTX, keyexch_freectx, free_exchange),                                      \
      ENTRY(KEYEXCH_DUPCTX, keyexch_dupctx, duplicate),                                            \
      ENTRY(KEYEXCH_INIT, keyexch_init, init),                                                     \
      ENTRY(KEYEXCH_SET_PEER, keyexch_set_peer, set_peer),                                         \
      ENTRY(KEYEXCH_DERIVE, keyexch_derive, derive),                                               \
      ENTRY(KEYEXCH_GET_CTX_PARAMS, keyexch_get_ctx_params, get_params),                           \
      ENTRY(KEYEXCH_GETTABLE_CTX_PARAMS, keyexch_gettable_ctx_params, name##_gettable),            \
      ENTRY(KEYEXCH_SET_CTX_PARAMS, keyexch_set_ctx_params, set_params),                           \
      ENTRY(KEYEXCH_SETTABLE_CTX_PARAMS, keyexch_settable_ctx_params, name##_settable),            \
      {0, NULL},                                                                                   \
  };

EXCHANGE(x25519, CURVE_X25519)
EXCHANGE(ecdh, CURVE_P256)

const OSSL_DISPATCH *const exchange_tables[CURVE_COUNT] = {
    [CURVE_X25519] = x25519_table, [CURVE_P256] = ecdh_table};
