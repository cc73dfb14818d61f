/* AWS-LC, from the crate aws-lc-sys. */
#include <openssl/curve25519.h>

#include "ec.h"
#include "one_by_one.h"

static int agree(uint8_t *secret, const uint8_t *private_key, const uint8_t *peer_key) {
  return X25519(secret, private_key, peer_key);
}

static void x25519_public_key(bench_data *d) {
  X25519_public_from_private(d->out, d->scalar);
  d->out_len = 32;
}

#define ROW(op) {#op, "AWS-LC", op}
BENCH_ROWS(ROW(x25519), ROW(x25519_batch), ROW(x25519_public_key), P256_ROWS)
