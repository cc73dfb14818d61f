/* The functions of OpenSSL's default provider, called "stock" in this folder.
 *
 * They are taken from its dispatch tables and called as OpenSSL's core would call them. So a key or
 * an option that provec does not serve behaves as the running version of OpenSSL has it. */
#ifndef PROVEC_OPENSSL_STOCK_H
#define PROVEC_OPENSSL_STOCK_H

#include "curves.h"

#include <openssl/core_dispatch.h>
#include <openssl/types.h>
#include <stdbool.h>

/* In each list, MAY marks a function that some algorithms lack. */

#define STOCK_KEYMGMT(MUST, MAY)                                                                   \
  MUST(KEYMGMT_NEW, keymgmt_new)                                                                   \
  MUST(KEYMGMT_FREE, keymgmt_free)                                                                 \
  MUST(KEYMGMT_DUP, keymgmt_dup)                                                                   \
  MUST(KEYMGMT_HAS, keymgmt_has)                                                                   \
  MUST(KEYMGMT_MATCH, keymgmt_match)                                                               \
  MUST(KEYMGMT_VALIDATE, keymgmt_validate)                                                         \
  MUST(KEYMGMT_IMPORT, keymgmt_import)                                                             \
  MUST(KEYMGMT_IMPORT_TYPES, keymgmt_import_types)                                                 \
  MUST(KEYMGMT_EXPORT, keymgmt_export)                                                             \
  MUST(KEYMGMT_EXPORT_TYPES, keymgmt_export_types)                                                 \
  MUST(KEYMGMT_GET_PARAMS, keymgmt_get_params)                                                     \
  MUST(KEYMGMT_GETTABLE_PARAMS, keymgmt_gettable_params)                                           \
  MUST(KEYMGMT_SET_PARAMS, keymgmt_set_params)                                                     \
  MUST(KEYMGMT_SETTABLE_PARAMS, keymgmt_settable_params)                                           \
  MUST(KEYMGMT_GEN_INIT, keymgmt_gen_init)                                                         \
  MUST(KEYMGMT_GEN_SET_PARAMS, keymgmt_gen_set_params)                                             \
  MUST(KEYMGMT_GEN_SETTABLE_PARAMS, keymgmt_gen_settable_params)                                   \
  MUST(KEYMGMT_GEN, keymgmt_gen)                                                                   \
  MUST(KEYMGMT_GEN_CLEANUP, keymgmt_gen_cleanup)                                                   \
  MAY(KEYMGMT_GEN_SET_TEMPLATE, keymgmt_gen_set_template)                                          \
  MAY(KEYMGMT_QUERY_OPERATION_NAME, keymgmt_query_operation_name)

#define STOCK_KEYEXCH(MUST, MAY)                                                                   \
  MUST(KEYEXCH_NEWCTX, keyexch_newctx)                                                             \
  MUST(KEYEXCH_FREECTX, keyexch_freectx)                                                           \
  MUST(KEYEXCH_DUPCTX, keyexch_dupctx)                                                             \
  MUST(KEYEXCH_INIT, keyexch_init)                                                                 \
  MUST(KEYEXCH_SET_PEER, keyexch_set_peer)                                                         \
  MUST(KEYEXCH_DERIVE, keyexch_derive)                                                             \
  MAY(KEYEXCH_GET_CTX_PARAMS, keyexch_get_ctx_params)                                              \
  MAY(KEYEXCH_GETTABLE_CTX_PARAMS, keyexch_gettable_ctx_params)                                    \
  MAY(KEYEXCH_SET_CTX_PARAMS, keyexch_set_ctx_params)                                              \
  MAY(KEYEXCH_SETTABLE_CTX_PARAMS, keyexch_settable_ctx_params)

#define STOCK_SIGNATURE(MUST, MAY)                                                                 \
  MUST(SIGNATURE_NEWCTX, signature_newctx)                                                         \
  MUST(SIGNATURE_FREECTX, signature_freectx)                                                       \
  MUST(SIGNATURE_DUPCTX, signature_dupctx)                                                         \
  MUST(SIGNATURE_SIGN_INIT, signature_sign_init)                                                   \
  MUST(SIGNATURE_SIGN, signature_sign)                                                             \
  MUST(SIGNATURE_VERIFY_INIT, signature_verify_init)                                               \
  MUST(SIGNATURE_VERIFY, signature_verify)                                                         \
  MUST(SIGNATURE_DIGEST_SIGN_INIT, signature_digest_sign_init)                                     \
  MUST(SIGNATURE_DIGEST_SIGN_UPDATE, signature_digest_sign_update)                                 \
  MUST(SIGNATURE_DIGEST_SIGN_FINAL, signature_digest_sign_final)                                   \
  MUST(SIGNATURE_DIGEST_VERIFY_INIT, signature_digest_verify_init)                                 \
  MUST(SIGNATURE_DIGEST_VERIFY_UPDATE, signature_digest_verify_update)                             \
  MUST(SIGNATURE_DIGEST_VERIFY_FINAL, signature_digest_verify_final)                               \
  MUST(SIGNATURE_GET_CTX_PARAMS, signature_get_ctx_params)                                         \
  MUST(SIGNATURE_GETTABLE_CTX_PARAMS, signature_gettable_ctx_params)                               \
  MUST(SIGNATURE_SET_CTX_PARAMS, signature_set_ctx_params)                                         \
  MUST(SIGNATURE_SETTABLE_CTX_PARAMS, signature_settable_ctx_params)                               \
  MUST(SIGNATURE_GET_CTX_MD_PARAMS, signature_get_ctx_md_params)                                   \
  MUST(SIGNATURE_GETTABLE_CTX_MD_PARAMS, signature_gettable_ctx_md_params)                         \
  MUST(SIGNATURE_SET_CTX_MD_PARAMS, signature_set_ctx_md_params)                                   \
  MUST(SIGNATURE_SETTABLE_CTX_MD_PARAMS, signature_settable_ctx_md_params)

#define STOCK_ASYM_CIPHER(MUST, MAY)                                                               \
  MUST(ASYM_CIPHER_NEWCTX, asym_cipher_newctx)                                                     \
  MUST(ASYM_CIPHER_FREECTX, asym_cipher_freectx)                                                   \
  MUST(ASYM_CIPHER_DUPCTX, asym_cipher_dupctx)                                                     \
  MUST(ASYM_CIPHER_ENCRYPT_INIT, asym_cipher_encrypt_init)                                         \
  MUST(ASYM_CIPHER_ENCRYPT, asym_cipher_encrypt)                                                   \
  MUST(ASYM_CIPHER_DECRYPT_INIT, asym_cipher_decrypt_init)                                         \
  MUST(ASYM_CIPHER_DECRYPT, asym_cipher_decrypt)                                                   \
  MUST(ASYM_CIPHER_GET_CTX_PARAMS, asym_cipher_get_ctx_params)                                     \
  MUST(ASYM_CIPHER_GETTABLE_CTX_PARAMS, asym_cipher_gettable_ctx_params)                           \
  MUST(ASYM_CIPHER_SET_CTX_PARAMS, asym_cipher_set_ctx_params)                                     \
  MUST(ASYM_CIPHER_SETTABLE_CTX_PARAMS, asym_cipher_settable_ctx_params)

#define STOCK_ENCODER(MUST, MAY)                                                                   \
  MUST(ENCODER_NEWCTX, encoder_newctx)                                                             \
  MUST(ENCODER_FREECTX, encoder_freectx)                                                           \
  MUST(ENCODER_ENCODE, encoder_encode)                                                             \
  MAY(ENCODER_DOES_SELECTION, encoder_does_selection)                                              \
  MAY(ENCODER_SET_CTX_PARAMS, encoder_set_ctx_params)                                              \
  MAY(ENCODER_SETTABLE_CTX_PARAMS, encoder_settable_ctx_params)

#define STOCK_FIELD(id, name) OSSL_FUNC_##name##_fn *(name);

/* What the default provider has for one curve. */
struct stock {
  void *context;
  /* All names of each algorithm, or NULL if it is missing. */
  const char *key_names, *exchange_names, *signature_names, *encryption_names;
  STOCK_KEYMGMT(STOCK_FIELD, STOCK_FIELD)
  STOCK_KEYEXCH(STOCK_FIELD, STOCK_FIELD)
  STOCK_SIGNATURE(STOCK_FIELD, STOCK_FIELD)
  STOCK_ASYM_CIPHER(STOCK_FIELD, STOCK_FIELD)
};

struct stock_encoder {
  void *context;
  STOCK_ENCODER(STOCK_FIELD, STOCK_FIELD)
};

void stock_load(struct stock *stock, const OSSL_PROVIDER *provider, const struct curve *curve);

/* False if a function is missing. */
bool stock_load_encoder(struct stock_encoder *stock, const OSSL_PROVIDER *provider,
                        const OSSL_ALGORITHM *algorithm);

/* The default provider's algorithms for an operation. They are static, and never NULL. */
const OSSL_ALGORITHM *stock_algorithms(const OSSL_PROVIDER *provider, int operation);

/* Whether `name` is the first of an algorithm's names. */
bool stock_is_named(const OSSL_ALGORITHM *algorithm, const char *name);

#endif
