/* provec generates plain keys. The default provider sees every option, and generates the rest. */
#include "keygen.h"

#include "key.h"
#include "params.h"

#include <openssl/crypto.h>

struct generator {
  const struct family *family;
  void *stock;
  int selection;
  bool has_group;  /* the curve has been named, or goes without saying */
  bool has_option; /* something was set that a plain key does not have */
  struct key *model;
};

static void note(struct generator *generator, const OSSL_PARAM params[]) {
  for (; !params_empty(params); params++) {
    if (params_is_group(generator->family->curve, params))
      generator->has_group = true;
    else if (!params_is_default(params))
      generator->has_option = true;
  }
}

void *keygen_init(const struct family *family, int selection, const OSSL_PARAM params[]) {
  struct generator *generator = OPENSSL_zalloc(sizeof *generator);
  if (!generator) {
    FAIL(family->provider, REASON_MEMORY);
    return NULL;
  }
  generator->family = family;
  generator->selection = selection;
  generator->has_group = family->curve->id != CURVE_P256;
  generator->stock = family->stock.keymgmt_gen_init(family->stock.context, selection, params);
  if (!generator->stock) {
    OPENSSL_free(generator);
    return NULL;
  }
  note(generator, params);
  return generator;
}

void keygen_cleanup(void *genctx) {
  struct generator *generator = genctx;
  if (!generator)
    return;
  generator->family->stock.keymgmt_gen_cleanup(generator->stock);
  key_free(generator->model);
  OPENSSL_free(generator);
}

const OSSL_PARAM *keygen_settable_params(const struct family *family, void *context) {
  const struct generator *generator = context;
  return family->stock.keymgmt_gen_settable_params(generator ? generator->stock : NULL,
                                                   family->stock.context);
}

int keygen_set_params(void *genctx, const OSSL_PARAM params[]) {
  struct generator *generator = genctx;
  note(generator, params);
  return generator->family->stock.keymgmt_gen_set_params(generator->stock, params);
}

/* A template gives its group, so for X25519 it has no meaning. */
int keygen_set_template(void *genctx, void *templ) {
  struct generator *generator = genctx;
  if (!generator->family->stock.keymgmt_gen_set_template)
    return 1;
  if (!templ)
    return FAIL(generator->family->provider, REASON_NO_KEY);
  key_hold(&generator->model, templ);
  return 1;
}

static struct key *generate_plain(const struct family *family, int selection) {
  struct key *key = key_new(family);
  if (!key)
    return NULL;
  key->form = KEY_PLAIN;
  if (!(selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
    return key;
  if (key_add_secret(key)) {
    provec_status status = family->curve->keygen(key->secret, key->point);
    key->has_point = status == PROVEC_OK || FAIL(family->provider, status);
  }
  if (key->has_point)
    return key;
  key_free(key);
  return NULL;
}

void *keygen_generate(void *genctx, OSSL_CALLBACK *cb, void *cbarg) {
  const struct generator *generator = genctx;
  const struct family *family = generator->family;
  const struct key *model = generator->model;
  bool on_curve = model ? model->form == KEY_PLAIN : generator->has_group;
  if (on_curve && !generator->has_option && stack_is_ample())
    return generate_plain(family, generator->selection);
  if (model) {
    void *twin = key_twin(model);
    if (!twin || !family->stock.keymgmt_gen_set_template(generator->stock, twin))
      return NULL;
  }
  return key_from_twin(family, family->stock.keymgmt_gen(generator->stock, cb, cbarg));
}
