/* libsodium, from conda-forge. */
#include <sodium.h>

#include "one_by_one.h"

static int agree(uint8_t *secret, const uint8_t *private_key, const uint8_t *peer_key) {
  return crypto_scalarmult(secret, private_key, peer_key) == 0;
}

static void x25519_public_key(bench_data *d) {
  d->out_len = crypto_scalarmult_base(d->out, d->scalar) ? 0 : 32;
}

/* sodium_init picks the fastest code for the CPU. */
__attribute__((constructor)) static void start(void) {
  if (sodium_init() < 0)
    abort();
}

#define ROW(op) {#op, "libsodium", op}
BENCH_ROWS(ROW(x25519), ROW(x25519_batch), ROW(x25519_public_key))
