/* Intel's crypto_mb, from PyPI. It takes eight inputs at once, and needs IFMA. */
#include <crypto_mb/cpu_features.h>
#include <crypto_mb/x25519.h>

#include "bench.h"

BENCH_EXPORT int bench_runs_here(void) {
  return mbx_get_algo_info(MBX_ALGO_X25519) != 0;
}

static void x25519_batch(bench_data *d) {
  d->out_len = 0;
  for (size_t start = 0; start < BENCH_ITEMS; start += 8) {
    int8u *secrets[8];
    const int8u *private_keys[8], *peer_keys[8];
    for (size_t i = 0; i < 8; i++) {
      secrets[i] = d->out + 32 * (start + i);
      private_keys[i] = d->batch_scalars[start + i];
      peer_keys[i] = d->batch_points[start + i];
    }
    d->out_len += mbx_x25519_mb8(secrets, private_keys, peer_keys) ? 0 : 8 * 32;
  }
}

BENCH_ROWS({"x25519_batch", "crypto_mb", x25519_batch})
