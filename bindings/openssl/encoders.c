/* See provider-encoder(7). With no function to import, these get only this provider's keys. */
#include "key.h"

#include <openssl/crypto.h>
#include <stdio.h>
#include <string.h>

struct encoder {
  const struct stock_encoder *functions;
  void *stock;
};

static const struct stock_encoder *in_slot(const struct provider *provider, size_t slot) {
  return &provider->encoders.stock[slot];
}

static void *new_encoder(const struct provider *provider, size_t slot) {
  struct encoder *encoder = OPENSSL_malloc(sizeof *encoder);
  if (encoder) {
    encoder->functions = in_slot(provider, slot);
    encoder->stock = encoder->functions->encoder_newctx(encoder->functions->context);
    if (encoder->stock)
      return encoder;
  }
  OPENSSL_free(encoder);
  FAIL(provider, REASON_MEMORY);
  return NULL;
}

static void free_encoder(void *context) {
  struct encoder *encoder = context;
  if (encoder)
    encoder->functions->encoder_freectx(encoder->stock);
  OPENSSL_free(encoder);
}

static int does_selection(const struct stock_encoder *stock, int selection) {
  return !stock->encoder_does_selection || stock->encoder_does_selection(stock->context, selection);
}

static const OSSL_PARAM *settable_params(const struct stock_encoder *stock) {
  return stock->encoder_settable_ctx_params ? stock->encoder_settable_ctx_params(stock->context)
                                            : NULL;
}

static int set_params(void *context, const OSSL_PARAM params[]) {
  const struct encoder *encoder = context;
  OSSL_FUNC_encoder_set_ctx_params_fn *set = encoder->functions->encoder_set_ctx_params;
  return !set || set(encoder->stock, params);
}

static int encode(void *context, OSSL_CORE_BIO *out, const void *key, const OSSL_PARAM abstract[],
                  int selection, OSSL_PASSPHRASE_CALLBACK *callback, void *argument) {
  const struct encoder *encoder = context;
  const void *twin = key ? key_twin(key) : NULL;
  return (twin || !key) && encoder->functions->encoder_encode(encoder->stock, out, twin, abstract,
                                                              selection, callback, argument);
}

/* OpenSSL tells these functions only the provider, so each slot needs a set of its own. */
#define SLOT_FUNCTIONS(row, column)                                                                \
  static void *new_##row##column(void *provider) {                                                 \
    return new_encoder(provider, 8 * (row) + (column));                                            \
  }                                                                                                \
  static int does_##row##column(void *provider, int selection) {                                   \
    return does_selection(in_slot(provider, 8 * (row) + (column)), selection);                     \
  }                                                                                                \
  static const OSSL_PARAM *settable_##row##column(void *provider) {                                \
    return settable_params(in_slot(provider, 8 * (row) + (column)));                               \
  }

#define SLOT_TABLE(row, column)                                                                    \
  {                                                                                                \
      ENTRY(ENCODER_NEWCTX, encoder_newctx, new_##row##column),                                    \
      ENTRY(ENCODER_FREECTX, encoder_freectx, free_encoder),                                       \
      ENTRY(ENCODER_DOES_SELECTION, encoder_does_selection, does_##row##column),                   \
      ENTRY(ENCODER_SETTABLE_CTX_PARAMS, encoder_settable_ctx_params, settable_##row##column),     \
      ENTRY(ENCODER_SET_CTX_PARAMS, encoder_set_ctx_params, set_params),                           \
      ENTRY(ENCODER_ENCODE, encoder_encode, encode),                                               \
      {0, NULL},                                                                                   \
  },

#define ROW(X, row) X(row, 0) X(row, 1) X(row, 2) X(row, 3) X(row, 4) X(row, 5) X(row, 6) X(row, 7)
#define EACH_SLOT(X) ROW(X, 0) ROW(X, 1) ROW(X, 2) ROW(X, 3) ROW(X, 4)

EACH_SLOT(SLOT_FUNCTIONS)
static const OSSL_DISPATCH tables[][7] = {EACH_SLOT(SLOT_TABLE)};
_Static_assert(sizeof tables / sizeof *tables == ENCODER_SLOTS, "a table for each slot");

void encoders_add(struct encoders *encoders, const OSSL_PROVIDER *default_provider,
                  const struct curve *curve) {
  if (curve->id == CURVE_X25519) /* It has neither options nor parameters. */
    return;
  for (const OSSL_ALGORITHM *algorithm = stock_algorithms(default_provider, OSSL_OP_ENCODER);
       algorithm->algorithm_names && encoders->count < ENCODER_SLOTS; algorithm++) {
    size_t slot = encoders->count;
    /* The output and the structure come after the properties that describe the provider. */
    const char *format = strstr(algorithm->property_definition, "output=");
    if (!stock_is_named(algorithm, curve->key_type) || !format ||
        !stock_load_encoder(&encoders->stock[slot], default_provider, algorithm))
      continue;
    char *properties = encoders->properties[slot];
    size_t room = sizeof encoders->properties[slot];
    if ((size_t)snprintf(properties, room, PROVIDER_PROPERTY ",%s", format) < room)
      encoders->algorithms[encoders->count++] =
          (OSSL_ALGORITHM){algorithm->algorithm_names, properties, tables[slot], "provec"};
  }
}
