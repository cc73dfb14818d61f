/* Our rows, through the public calls alone. */
#include "provec.h"

#include "bench.h"

static void x25519(bench_data *d) {
  d->out_len = provec_x25519(d->out, d->private_key, d->point) ? 0 : 32;
}

static void x25519_public_key(bench_data *d) {
  d->out_len = provec_x25519_public_key(d->out, d->scalar) ? 0 : 32;
}

static void x25519_batch(bench_data *d) {
  provec_status statuses[BENCH_ITEMS];
  provec_status status = provec_x25519_batch(d->out, statuses, (const uint8_t *)d->batch_scalars,
                                             (const uint8_t *)d->batch_points, BENCH_ITEMS);
  d->out_len = status ? 0 : sizeof d->out;
}

#define POINT_ROWS(curve)                                                                          \
  static void curve##_mult(bench_data *d) {                                                        \
    provec_##curve##_mult(d->out, &d->out_len, d->scalar, d->point, 65);                           \
  }                                                                                                \
  static void curve##_base_mult(bench_data *d) {                                                   \
    provec_##curve##_base_mult(d->out, &d->out_len, d->scalar);                                    \
  }                                                                                                \
  static void curve##_double_mult(bench_data *d) {                                                 \
    provec_##curve##_double_mult_vartime(d->out, &d->out_len, d->scalar, d->point, 65, d->scalar2, \
                                         d->point2, 65);                                           \
  }
POINT_ROWS(p256)
POINT_ROWS(sm2)

static void p256_ecdh(bench_data *d) {
  d->out_len = provec_p256_ecdh(d->out, d->private_key, d->point, 65) ? 0 : 32;
}

static void p256_sign(bench_data *d) {
  uint8_t raw[64];
  provec_p256_sign_digest(raw, d->private_key, d->signature->digest, 32);
  provec_signature_to_der(d->out, &d->out_len, raw);
}

static void p256_verify(bench_data *d) {
  uint8_t raw[64];
  provec_signature_from_der(raw, d->signature->der, d->signature->der_len);
  d->out[0] = !provec_p256_verify_digest_vartime(raw, d->public_key, 65, d->signature->digest, 32);
  d->out_len = d->out[0];
}

static void sm2_sign(bench_data *d) {
  uint8_t raw[64];
  provec_sm2_sign_digest(raw, d->private_key, d->signature->digest);
  provec_signature_to_der(d->out, &d->out_len, raw);
}

static void sm2_verify(bench_data *d) {
  uint8_t raw[64];
  provec_signature_from_der(raw, d->signature->der, d->signature->der_len);
  d->out[0] = !provec_sm2_verify_digest_vartime(raw, d->public_key, 65, d->signature->digest);
  d->out_len = d->out[0];
}

/* The initiator's side. The ephemeral key is given, so that outputs can be compared. */
static void sm2_exchange(bench_data *d) {
  provec_sm2_exchange exchange;
  uint8_t ephemeral_key[65], confirmation[32];
  provec_hazardous_sm2_exchange_start(&exchange, ephemeral_key, PROVEC_SM2_INITIATOR,
                                      d->private_key, PROVEC_SM2_DEFAULT_ID,
                                      PROVEC_SM2_DEFAULT_ID_BYTES, d->scalar);
  provec_status status =
      provec_sm2_exchange_derive(&exchange, d->out, BENCH_KEY_BYTES, confirmation, d->point, 65,
                                 d->point2, 65, PROVEC_SM2_DEFAULT_ID, PROVEC_SM2_DEFAULT_ID_BYTES);
  d->out_len = status ? 0 : BENCH_KEY_BYTES;
}

static void sm3(bench_data *d) {
  d->out_len = provec_sm3(d->out, d->message, sizeof d->message) ? 0 : 32;
}

#define ROW(op) {#op, "provec", op}
BENCH_ROWS(ROW(x25519), ROW(x25519_batch), ROW(x25519_public_key), ROW(p256_mult),
           ROW(p256_base_mult), ROW(p256_double_mult), ROW(p256_ecdh), ROW(p256_sign),
           ROW(p256_verify), ROW(sm2_mult), ROW(sm2_base_mult), ROW(sm2_double_mult), ROW(sm2_sign),
           ROW(sm2_verify), ROW(sm2_exchange), ROW(sm3))
