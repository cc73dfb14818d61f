/* Intel's crypto_mb, from PyPI. It takes eight inputs at once, and needs IFMA.
 *
 * It draws no nonces and has no DER, so the rows use getentropy and provec's conversions. */
#include <crypto_mb/cpu_features.h>
#include <crypto_mb/ec_nistp256.h>
#include <crypto_mb/ec_sm2.h>
#include <crypto_mb/x25519.h>
#include <sys/random.h>

#include "base/bytes.h"
#include "bench.h"
#include "provec.h"

enum { WIDTH = 8 };

BENCH_EXPORT int bench_runs_here(void) {
  return mbx_get_algo_info(MBX_ALGO_X25519) != 0;
}

/* Eight rows of a table, as the list of pointers that crypto_mb takes. */
#define EIGHT(type, rows, offset)                                                                  \
  (type *[WIDTH]) {                                                                                \
    (rows)[0] + (offset), (rows)[1] + (offset), (rows)[2] + (offset), (rows)[3] + (offset),        \
        (rows)[4] + (offset), (rows)[5] + (offset), (rows)[6] + (offset), (rows)[7] + (offset)     \
  }
#define BYTES(rows) EIGHT(const int8u, rows, 0)
#define WORDS(rows) EIGHT(const int64u, rows, 0)
#define OUTPUTS(out) EIGHT(int8u, (int8u(*)[32])(out), 0)
#define HALVES(type, signatures) EIGHT(type, signatures, 0), EIGHT(type, signatures, 32)

/* Keys as little-endian words, which are made before the timing like other peers' key objects. */
static int64u keys[BENCH_ITEMS][4], key_x[BENCH_ITEMS][4], key_y[BENCH_ITEMS][4];
static int64u peer_x[BENCH_ITEMS][4], peer_y[BENCH_ITEMS][4];

static void load(int64u words[4], const uint8_t bytes[32]) {
  for (size_t i = 0; i < 4; i++)
    words[i] = load64_be(bytes + 24 - 8 * i);
}

/* eight(d, at, out) runs the items from `at`, and gives the length of their output or 0. */
static void by_eights(bench_data *d, size_t (*eight)(const bench_data *, size_t, uint8_t *)) {
  for (size_t i = 0; d->first && i < BENCH_ITEMS; i++) {
    load(keys[i], d->batch_scalars[i]);
    load(key_x[i], d->batch_public_keys[i] + 1);
    load(key_y[i], d->batch_public_keys[i] + 33);
    load(peer_x[i], d->batch_points[i] + 1);
    load(peer_y[i], d->batch_points[i] + 33);
  }
  d->out_len = 0;
  for (size_t at = 0; at < BENCH_ITEMS; at += WIDTH)
    d->out_len += eight(d, at, d->out + d->out_len);
}

#define EIGHT_ROW(op)                                                                              \
  static size_t op##_eight(const bench_data *d, size_t at, uint8_t *out);                          \
  static void op(bench_data *d) {                                                                  \
    by_eights(d, op##_eight);                                                                      \
  }                                                                                                \
  static size_t op##_eight(__attribute__((unused)) const bench_data *d, size_t at, uint8_t *out)

static size_t secrets_length(mbx_status status) {
  return status ? 0 : WIDTH * 32;
}

static size_t write_signatures(mbx_status status, uint8_t *out, uint8_t raw[WIDTH][64]) {
  size_t total = 0, length;
  for (size_t i = 0; !status && i < WIDTH; i++, total += length)
    provec_signature_to_der(out + total, &length, raw[i]);
  return total;
}

static void read_signatures(uint8_t raw[WIDTH][64], const bench_signature *signatures) {
  for (size_t i = 0; i < WIDTH; i++)
    provec_signature_from_der(raw[i], signatures[i].der, signatures[i].der_len);
}

static size_t write_verdicts(mbx_status status, uint8_t *out) {
  for (size_t i = 0; i < WIDTH; i++)
    out[i] = !status;
  return status ? 0 : WIDTH;
}

EIGHT_ROW(x25519_batch) {
  return secrets_length(
      mbx_x25519_mb8(OUTPUTS(out), BYTES(d->batch_scalars + at), BYTES(d->batch_us + at)));
}

EIGHT_ROW(x25519_keygen_batch) {
  return secrets_length(mbx_x25519_public_key_mb8(OUTPUTS(out), BYTES(d->batch_scalars + at)));
}

#define PEER_KEYS WORDS(peer_x + at), WORDS(peer_y + at), NULL
#define PUBLIC_KEYS WORDS(key_x + at), WORDS(key_y + at), NULL

EIGHT_ROW(p256_ecdh_batch) {
  return secrets_length(mbx_nistp256_ecdh_mb8(OUTPUTS(out), WORDS(keys + at), PEER_KEYS, NULL));
}

EIGHT_ROW(sm2_mult_batch) {
  return secrets_length(mbx_sm2_ecdh_mb8(OUTPUTS(out), WORDS(keys + at), PEER_KEYS, NULL));
}

EIGHT_ROW(p256_sign_batch) {
  int64u nonces[WIDTH][4];
  uint8_t raw[WIDTH][64];
  if (getentropy(nonces, sizeof nonces))
    return 0;
  mbx_status status = mbx_nistp256_ecdsa_sign_mb8(HALVES(int8u, raw), BYTES(d->batch_digests + at),
                                                  WORDS(nonces), WORDS(keys + at), NULL);
  return write_signatures(status, out, raw);
}

EIGHT_ROW(p256_verify_batch) {
  uint8_t raw[WIDTH][64];
  read_signatures(raw, d->signatures + at);
  mbx_status status = mbx_nistp256_ecdsa_verify_mb8(
      HALVES(const int8u, raw), BYTES(d->batch_digests + at), PUBLIC_KEYS, NULL);
  return write_verdicts(status, out);
}

/* The default ID, and a message of 32 bytes. */
#define REPEAT(x) {x, x, x, x, x, x, x, x}
static const int8u default_id[] = PROVEC_SM2_DEFAULT_ID;
static const int8u *const ids[WIDTH] = REPEAT(default_id);
static const int id_lengths[WIDTH] = REPEAT(PROVEC_SM2_DEFAULT_ID_BYTES);
static const int message_lengths[WIDTH] = REPEAT(32);
#define MESSAGES ids, id_lengths, BYTES(d->batch_messages + at), message_lengths

EIGHT_ROW(sm2_sign_batch) {
  int64u nonces[WIDTH][4];
  uint8_t raw[WIDTH][64];
  if (getentropy(nonces, sizeof nonces))
    return 0;
  mbx_status status = mbx_sm2_ecdsa_sign_mb8(HALVES(int8u, raw), MESSAGES, WORDS(nonces),
                                             WORDS(keys + at), PUBLIC_KEYS, NULL);
  return write_signatures(status, out, raw);
}

EIGHT_ROW(sm2_verify_batch) {
  uint8_t raw[WIDTH][64];
  read_signatures(raw, d->signatures + at);
  mbx_status status =
      mbx_sm2_ecdsa_verify_mb8(HALVES(const int8u, raw), MESSAGES, PUBLIC_KEYS, NULL);
  return write_verdicts(status, out);
}

#define ROW(op) {#op, "crypto_mb", op}
BENCH_ROWS(ROW(x25519_batch), ROW(x25519_keygen_batch), ROW(p256_ecdh_batch), ROW(p256_sign_batch),
           ROW(p256_verify_batch), ROW(sm2_mult_batch), ROW(sm2_sign_batch), ROW(sm2_verify_batch))
