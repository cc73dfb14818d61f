/* The system's OpenSSL 3. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/evp.h>

#include "ec.h"
#include "provec.h"

static EVP_PKEY_CTX *x25519_context(const uint8_t private_key[32], const uint8_t peer_key[32]) {
  EVP_PKEY *key = EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, NULL, private_key, 32);
  EVP_PKEY *peer = EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, NULL, peer_key, 32);
  EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(key, NULL);
  EVP_PKEY_derive_init(context);
  EVP_PKEY_derive_set_peer(context, peer);
  return context;
}

static size_t x25519_derive(EVP_PKEY_CTX *context, uint8_t secret[32]) {
  size_t length = 32;
  return EVP_PKEY_derive(context, secret, &length) == 1 ? length : 0;
}

static void x25519(bench_data *d) {
  static EVP_PKEY_CTX *context;
  if (d->first)
    context = x25519_context(d->private_key, d->point);
  d->out_len = x25519_derive(context, d->out);
}

static size_t x25519_item(const bench_data *d, size_t i, uint8_t *out) {
  static EVP_PKEY_CTX *contexts[BENCH_ITEMS];
  if (d->first)
    contexts[i] = x25519_context(d->batch_scalars[i], d->batch_us[i]);
  return x25519_derive(contexts[i], out);
}
BENCH_ONE_BY_ONE(x25519_batch, x25519_item)

static size_t x25519_public_key(uint8_t *public_key, const uint8_t *private_key) {
  EVP_PKEY *key = EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, NULL, private_key, 32);
  size_t length = 32;
  EVP_PKEY_get_raw_public_key(key, public_key, &length);
  EVP_PKEY_free(key);
  return length;
}

static void x25519_keygen(bench_data *d) {
  d->out_len = x25519_public_key(d->out, d->scalar);
}

#define KEYGEN_ITEM(d, i, out) x25519_public_key(out, (d)->batch_scalars[i])
BENCH_ONE_BY_ONE(x25519_keygen_batch, KEYGEN_ITEM)

static ec_objects sm2;

static void sm2_mult(bench_data *d) {
  ec_mult(&sm2, NID_sm2, d);
}

static void sm2_base_mult(bench_data *d) {
  ec_base_mult(&sm2, NID_sm2, d);
}

static void sm2_double_mult(bench_data *d) {
  ec_double_mult(&sm2, NID_sm2, d);
}

static EVP_PKEY *sm2_key(const ec_objects *o) {
  EVP_PKEY *key = EVP_PKEY_new();
  EVP_PKEY_set1_EC_KEY(key, o->key);
  return key;
}

static EVP_PKEY_CTX *sm2_context(const ec_objects *o, int (*init)(EVP_PKEY_CTX *)) {
  EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, sm2_key(o), NULL);
  init(context);
  return context;
}

static size_t sm2_sign_with(EVP_PKEY_CTX *context, const bench_signature *s, uint8_t *out) {
  size_t length = BENCH_DER_BYTES;
  return EVP_PKEY_sign(context, out, &length, s->digest, 32) == 1 ? length : 0;
}

static size_t sm2_verify_with(EVP_PKEY_CTX *context, const bench_signature *s, uint8_t *out) {
  return *out = EVP_PKEY_verify(context, s->der, s->der_len, s->digest, 32) == 1;
}

/* Item i's signature, with the digest computed anew from its message. OpenSSL's calls on messages
 * would also set up a context each time, so this is provec's call. */
static bench_signature sm2_hashed(const bench_data *d, size_t i) {
  bench_signature s = d->signatures[i];
  provec_sm2_digest(s.digest, d->batch_public_keys[i], 65, PROVEC_SM2_DEFAULT_ID,
                    PROVEC_SM2_DEFAULT_ID_BYTES, d->batch_messages[i], 32);
  return s;
}

#define SM2_SIGNATURE_ROWS(action)                                                                 \
  static void sm2_##action(bench_data *d) {                                                        \
    static EVP_PKEY_CTX *context;                                                                  \
    ec_prepare(&sm2, NID_sm2, d);                                                                  \
    if (d->first)                                                                                  \
      context = sm2_context(&sm2, EVP_PKEY_##action##_init);                                       \
    d->out_len = sm2_##action##_with(context, d->signature, d->out);                               \
  }                                                                                                \
  static size_t sm2_##action##_item(const bench_data *d, size_t i, uint8_t *out) {                 \
    static EVP_PKEY_CTX *contexts[BENCH_ITEMS];                                                    \
    if (d->first)                                                                                  \
      contexts[i] = sm2_context(ec_item(NID_sm2, d, i), EVP_PKEY_##action##_init);                 \
    bench_signature s = sm2_hashed(d, i);                                                          \
    return sm2_##action##_with(contexts[i], &s, out);                                              \
  }                                                                                                \
  BENCH_ONE_BY_ONE(sm2_##action##_batch, sm2_##action##_item)
SM2_SIGNATURE_ROWS(sign)
SM2_SIGNATURE_ROWS(verify)

/* Each message gets a copy of a context that has hashed Z already. */
static void sm2_sign_message(bench_data *d) {
  static EVP_MD_CTX *prepared, *context;
  ec_prepare(&sm2, NID_sm2, d);
  if (d->first) {
    EVP_PKEY_CTX *signer;
    prepared = EVP_MD_CTX_new();
    context = EVP_MD_CTX_new();
    EVP_DigestSignInit(prepared, &signer, EVP_sm3(), NULL, sm2_key(&sm2));
    EVP_PKEY_CTX_set1_id(signer, PROVEC_SM2_DEFAULT_ID, PROVEC_SM2_DEFAULT_ID_BYTES);
    EVP_DigestSignUpdate(prepared, "", 0);
    EVP_MD_CTX_set_flags(prepared, EVP_MD_CTX_FLAG_FINALISE); /* or signing copies it again */
  }
  size_t length = BENCH_DER_BYTES;
  EVP_MD_CTX_copy_ex(context, prepared);
  d->out_len = EVP_DigestSign(context, d->out, &length, d->scalar, 32) == 1 ? length : 0;
}

#define MULT_ITEM(d, i, out) ec_agree(ec_item(NID_sm2, d, i), out)
BENCH_ONE_BY_ONE(sm2_mult_batch, MULT_ITEM)

static void sm3(bench_data *d) {
  d->out_len = EVP_Digest(d->message, sizeof d->message, d->out, NULL, EVP_sm3(), NULL) ? 32 : 0;
}

#define ROW(op) {#op, "OpenSSL", op}
BENCH_ROWS(ROW(x25519), ROW(x25519_batch), ROW(x25519_keygen), ROW(x25519_keygen_batch), P256_ROWS,
           ROW(sm2_mult), ROW(sm2_base_mult), ROW(sm2_double_mult), ROW(sm2_sign),
           ROW(sm2_sign_message), ROW(sm2_verify), ROW(sm2_mult_batch), ROW(sm2_sign_batch),
           ROW(sm2_verify_batch), ROW(sm3))
