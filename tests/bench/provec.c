/* Our rows, through the public calls alone. */
#include "provec.h"

#include <string.h>

#include "bench.h"

static void x25519(bench_data *d) {
  d->out_len = provec_x25519(d->out, d->private_key, d->point) ? 0 : 32;
}

static void x25519_keygen(bench_data *d) {
  d->out_len = provec_x25519_public_key(d->out, d->scalar) ? 0 : 32;
}

/* On Curve25519, whose A is 486662, with a clamped key, so that a peer can check the output. */
static void montgomery_mult(bench_data *d) {
  static const uint8_t coefficient[32] = {0x06, 0x6d, 0x07};
  d->out_len = provec_montgomery_mult(d->out, coefficient, d->private_key, d->point) ? 0 : 32;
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

/* The message is the 32 bytes of `scalar`. */
static void sm2_sign_message(bench_data *d) {
  static provec_sm2_private key;
  uint8_t raw[64];
  if (d->first)
    provec_sm2_private_init(&key, d->private_key, PROVEC_SM2_DEFAULT_ID,
                            PROVEC_SM2_DEFAULT_ID_BYTES);
  provec_sm2_key_sign(raw, &key, d->scalar, 32);
  provec_signature_to_der(d->out, &d->out_len, raw);
}

static void sm2_verify(bench_data *d) {
  uint8_t raw[64];
  provec_signature_from_der(raw, d->signature->der, d->signature->der_len);
  d->out[0] = !provec_sm2_verify_digest_vartime(raw, d->public_key, 65, d->signature->digest);
  d->out_len = d->out[0];
}

static void p256_verify_prepared(bench_data *d) {
  static provec_p256_prepared key;
  if (d->first) {
    provec_p256_public_init(&key.public_key, d->public_key, 65);
    provec_p256_prepared_init(&key, &key.public_key);
  }
  uint8_t raw[64];
  provec_signature_from_der(raw, d->signature->der, d->signature->der_len);
  d->out[0] = !provec_p256_prepared_verify_digest_vartime(raw, &key, d->signature->digest, 32);
  d->out_len = d->out[0];
}

static void sm2_verify_prepared(bench_data *d) {
  static provec_sm2_prepared key;
  if (d->first) {
    provec_sm2_public_init(&key.public_key, d->public_key, 65, PROVEC_SM2_DEFAULT_ID,
                           PROVEC_SM2_DEFAULT_ID_BYTES);
    provec_sm2_prepared_init(&key, &key.public_key);
  }
  uint8_t raw[64];
  provec_signature_from_der(raw, d->signature->der, d->signature->der_len);
  d->out[0] = !provec_sm2_prepared_verify_digest_vartime(raw, &key, d->signature->digest);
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

/* ---- Batches ---- */

#define FLAT(table) ((const uint8_t *)(table))

static provec_status statuses[BENCH_ITEMS];

/* Rows of `size` bytes, as the list that a batch call takes. */
static const provec_bytes *listed(provec_bytes list[BENCH_ITEMS], const uint8_t *rows,
                                  size_t size) {
  for (size_t i = 0; i < BENCH_ITEMS; i++)
    list[i] = (provec_bytes){rows + i * size, size};
  return list;
}
#define LISTED(table) listed((provec_bytes[BENCH_ITEMS]){{0}}, FLAT(table), sizeof *(table))

static void write_secrets(bench_data *d, provec_status status) {
  d->out_len = status ? 0 : 32 * BENCH_ITEMS;
}

static void x25519_batch(bench_data *d) {
  write_secrets(d, provec_x25519_batch(d->out, statuses, FLAT(d->batch_scalars), FLAT(d->batch_us),
                                       BENCH_ITEMS));
}

static void x25519_keygen_batch(bench_data *d) {
  write_secrets(d, provec_x25519_public_key_batch(d->out, FLAT(d->batch_scalars), BENCH_ITEMS));
}

static void p256_ecdh_batch(bench_data *d) {
  write_secrets(d, provec_p256_ecdh_batch(d->out, statuses, FLAT(d->batch_scalars),
                                          LISTED(d->batch_points), BENCH_ITEMS));
}

static void sm2_mult_batch(bench_data *d) {
  uint8_t points[BENCH_ITEMS * 65];
  size_t lengths[BENCH_ITEMS];
  write_secrets(d, provec_sm2_mult_batch(points, lengths, statuses, FLAT(d->batch_scalars),
                                         LISTED(d->batch_points), BENCH_ITEMS));
  for (size_t i = 0; i < BENCH_ITEMS; i++)
    memcpy(d->out + 32 * i, points + 65 * i + 1, 32);
}

static void write_signatures(bench_data *d, const uint8_t *raw) {
  d->out_len = 0;
  for (size_t i = 0, length; i < BENCH_ITEMS; i++, d->out_len += length)
    provec_signature_to_der(d->out + d->out_len, &length, raw + 64 * i);
}

static const uint8_t *read_signatures(const bench_data *d) {
  static uint8_t raw[BENCH_ITEMS][64];
  for (size_t i = 0; i < BENCH_ITEMS; i++)
    provec_signature_from_der(raw[i], d->signatures[i].der, d->signatures[i].der_len);
  return FLAT(raw);
}

static void write_verdicts(bench_data *d, provec_status status) {
  memset(d->out, 1, BENCH_ITEMS);
  d->out_len = status ? 0 : BENCH_ITEMS;
}

static void p256_sign_batch(bench_data *d) {
  uint8_t raw[BENCH_ITEMS * 64];
  provec_p256_sign_digest_batch(raw, statuses, FLAT(d->batch_scalars), LISTED(d->batch_digests),
                                BENCH_ITEMS);
  write_signatures(d, raw);
}

static void p256_verify_batch(bench_data *d) {
  write_verdicts(d, provec_p256_verify_digest_batch_vartime(statuses, read_signatures(d),
                                                            LISTED(d->batch_public_keys),
                                                            LISTED(d->batch_digests), BENCH_ITEMS));
}

/* SM2's batches start from messages, as crypto_mb's calls must. */
static const provec_bytes *default_ids(void) {
  static provec_bytes ids[BENCH_ITEMS];
  for (size_t i = 0; i < BENCH_ITEMS; i++)
    ids[i] = (provec_bytes){(const uint8_t *)PROVEC_SM2_DEFAULT_ID, PROVEC_SM2_DEFAULT_ID_BYTES};
  return ids;
}

static void sm2_sign_batch(bench_data *d) {
  uint8_t digests[BENCH_ITEMS * 32], raw[BENCH_ITEMS * 64];
  provec_sm2_digest_batch(digests, statuses, LISTED(d->batch_public_keys), default_ids(),
                          LISTED(d->batch_messages), BENCH_ITEMS);
  provec_sm2_sign_digest_batch(raw, statuses, FLAT(d->batch_scalars), digests, BENCH_ITEMS);
  write_signatures(d, raw);
}

static void sm2_verify_batch(bench_data *d) {
  write_verdicts(d, provec_sm2_verify_batch_vartime(statuses, read_signatures(d),
                                                    LISTED(d->batch_public_keys), default_ids(),
                                                    LISTED(d->batch_messages), BENCH_ITEMS));
}

#define ROW(op) {#op, "provec", op}
BENCH_ROWS(ROW(x25519), ROW(x25519_batch), ROW(x25519_keygen), ROW(x25519_keygen_batch),
           ROW(montgomery_mult), ROW(p256_ecdh), ROW(p256_ecdh_batch), ROW(p256_sign),
           ROW(p256_sign_batch), ROW(p256_verify), ROW(p256_verify_batch), ROW(p256_mult),
           ROW(p256_verify_prepared), ROW(sm2_verify_prepared), ROW(p256_base_mult),
           ROW(p256_double_mult), ROW(sm2_mult), ROW(sm2_mult_batch), ROW(sm2_sign),
           ROW(sm2_sign_message), ROW(sm2_sign_batch), ROW(sm2_verify), ROW(sm2_verify_batch),
           ROW(sm2_base_mult), ROW(sm2_double_mult), ROW(sm2_exchange), ROW(sm3))
