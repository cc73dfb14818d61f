/* Whole operations through EVP, as a program would write them. Each must succeed. */
#ifndef PROVEC_TESTS_OPERATIONS_H
#define PROVEC_TESTS_OPERATIONS_H

#include "require.h"

#include <openssl/evp.h>
#include <string.h>

struct bytes {
  unsigned char data[256];
  size_t len;
};

static const struct bytes MESSAGE = {"a message of thirty-two bytes...", 32};

static inline bool same(const struct bytes *a, const struct bytes *b) {
  return a->len == b->len && memcmp(a->data, b->data, a->len) == 0;
}

/* `kind` is X25519, SM2, or the name of a curve of type EC. */
static inline EVP_PKEY *generate(OSSL_LIB_CTX *library, const char *kind) {
  bool is_ec = kind[0] == 'P';
  EVP_PKEY *key = NULL;
  EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(library, is_ec ? "EC" : kind, NULL);
  REQUIRE(EVP_PKEY_keygen_init(context) == 1);
  REQUIRE(!is_ec || EVP_PKEY_CTX_set_group_name(context, kind) == 1);
  REQUIRE(EVP_PKEY_generate(context, &key) == 1);
  EVP_PKEY_CTX_free(context);
  return key;
}

static inline struct bytes sign(OSSL_LIB_CTX *library, EVP_PKEY *key) {
  struct bytes signature = {.len = sizeof signature.data};
  EVP_MD_CTX *context = EVP_MD_CTX_new();
  REQUIRE(EVP_DigestSignInit_ex(context, NULL, NULL, library, NULL, key, NULL) == 1);
  REQUIRE(EVP_DigestSign(context, signature.data, &signature.len, MESSAGE.data, MESSAGE.len) == 1);
  EVP_MD_CTX_free(context);
  return signature;
}

static inline void verify(OSSL_LIB_CTX *library, EVP_PKEY *key, const struct bytes *signature) {
  EVP_MD_CTX *context = EVP_MD_CTX_new();
  REQUIRE(EVP_DigestVerifyInit_ex(context, NULL, NULL, library, NULL, key, NULL) == 1);
  REQUIRE(EVP_DigestVerify(context, signature->data, signature->len, MESSAGE.data, MESSAGE.len) ==
          1);
  EVP_MD_CTX_free(context);
}

static inline struct bytes derive(OSSL_LIB_CTX *library, EVP_PKEY *key, EVP_PKEY *peer) {
  struct bytes shared = {.len = sizeof shared.data};
  EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
  REQUIRE(EVP_PKEY_derive_init(context) == 1);
  REQUIRE(EVP_PKEY_derive_set_peer(context, peer) == 1);
  REQUIRE(EVP_PKEY_derive(context, shared.data, &shared.len) == 1);
  EVP_PKEY_CTX_free(context);
  return shared;
}

static inline struct bytes seal(OSSL_LIB_CTX *library, EVP_PKEY *key) {
  struct bytes sealed = {.len = sizeof sealed.data};
  EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
  REQUIRE(EVP_PKEY_encrypt_init(context) == 1);
  REQUIRE(EVP_PKEY_encrypt(context, sealed.data, &sealed.len, MESSAGE.data, MESSAGE.len) == 1);
  EVP_PKEY_CTX_free(context);
  return sealed;
}

static inline void unseal(OSSL_LIB_CTX *library, EVP_PKEY *key, const struct bytes *sealed) {
  struct bytes message = {.len = sizeof message.data};
  EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
  REQUIRE(EVP_PKEY_decrypt_init(context) == 1);
  REQUIRE(EVP_PKEY_decrypt(context, message.data, &message.len, sealed->data, sealed->len) == 1);
  REQUIRE(same(&message, &MESSAGE));
  EVP_PKEY_CTX_free(context);
}

#endif
