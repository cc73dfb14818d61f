/* The x25519 and x25519_batch rows of a peer that has only a single call. */
#ifndef PROVEC_TESTS_BENCH_ONE_BY_ONE_H
#define PROVEC_TESTS_BENCH_ONE_BY_ONE_H

#include "bench.h"

/* The peer defines this. Gives 1 on success and 0 on failure. */
static int agree(uint8_t *secret, const uint8_t *private_key, const uint8_t *peer_key);

static void x25519(bench_data *d) {
  d->out_len = agree(d->out, d->private_key, d->point) ? 32 : 0;
}

static void x25519_batch(bench_data *d) {
  d->out_len = 0;
  for (size_t i = 0; i < BENCH_ITEMS; i++)
    d->out_len += agree(d->out + 32 * i, d->batch_scalars[i], d->batch_points[i]) ? 32 : 0;
}

#endif
