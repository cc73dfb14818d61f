/* The system's OpenSSL 3. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/evp.h>

#include "ec.h"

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

static void x25519_batch(bench_data *d) {
  static EVP_PKEY_CTX *contexts[BENCH_ITEMS];
  d->out_len = 0;
  for (size_t i = 0; i < BENCH_ITEMS; i++) {
    if (d->first)
      contexts[i] = x25519_context(d->batch_scalars[i], d->batch_points[i]);
    d->out_len += x25519_derive(contexts[i], d->out + 32 * i);
  }
}

static void x25519_public_key(bench_data *d) {
  EVP_PKEY *key = EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, NULL, d->scalar, 32);
  d->out_len = 32;
  EVP_PKEY_get_raw_public_key(key, d->out, &d->out_len);
  EVP_PKEY_free(key);
}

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

static EVP_PKEY_CTX *sm2_context(const bench_data *d, int (*init)(EVP_PKEY_CTX *)) {
  ec_prepare(&sm2, NID_sm2, d);
  EVP_PKEY *key = EVP_PKEY_new();
  EVP_PKEY_set1_EC_KEY(key, sm2.key);
  EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
  init(context);
  return context;
}

static void sm2_sign(bench_data *d) {
  static EVP_PKEY_CTX *context;
  if (d->first)
    context = sm2_context(d, EVP_PKEY_sign_init);
  size_t length = sizeof d->out;
  d->out_len = EVP_PKEY_sign(context, d->out, &length, d->signature->digest, 32) == 1 ? length : 0;
}

static void sm2_verify(bench_data *d) {
  static EVP_PKEY_CTX *context;
  if (d->first)
    context = sm2_context(d, EVP_PKEY_verify_init);
  const bench_signature *s = d->signature;
  d->out[0] = EVP_PKEY_verify(context, s->der, s->der_len, s->digest, 32) == 1;
  d->out_len = d->out[0];
}

static void sm3(bench_data *d) {
  d->out_len = EVP_Digest(d->message, sizeof d->message, d->out, NULL, EVP_sm3(), NULL) ? 32 : 0;
}

#define ROW(op) {#op, "OpenSSL", op}
BENCH_ROWS(ROW(x25519), ROW(x25519_batch), ROW(x25519_public_key), P256_ROWS, ROW(sm2_mult),
           ROW(sm2_base_mult), ROW(sm2_double_mult), ROW(sm2_sign), ROW(sm2_verify), ROW(sm3))
