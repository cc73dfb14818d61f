/* lib25519, from Debian trixie. */
#include <lib25519.h>

#include "bench.h"

static void x25519(bench_data *d) {
  lib25519_dh(d->out, d->point, d->private_key);
  d->out_len = 32;
}

static void x25519_batch(bench_data *d) {
  lib25519_nPbatch_montgomery25519(d->out, (const uint8_t *)d->batch_scalars,
                                   (const uint8_t *)d->batch_points, BENCH_ITEMS);
  d->out_len = sizeof d->out;
}

static void x25519_public_key(bench_data *d) {
  d->scalar[0] &= 248; /* this call does not clamp */
  d->scalar[31] = (d->scalar[31] & 127) | 64;
  lib25519_nG_montgomery25519(d->out, d->scalar);
  d->out_len = 32;
}

#define ROW(op) {#op, "lib25519", op}
BENCH_ROWS(ROW(x25519), ROW(x25519_batch), ROW(x25519_public_key))
