/* The multiplier's limit: products of 32-bit limbs, in enough independent chains to keep it busy.
 */
#include <string.h>

#include "base/vec.h"
#include "bench.h"

enum { CHAINS = 12 };

static void limb_products(bench_data *d) {
  vec chains[CHAINS], factor;
  memcpy(chains, d->message, sizeof chains);
  memcpy(&factor, d->scalar, sizeof factor);
  for (int i = 0; i < BENCH_LIMB_PRODUCTS / (CHAINS * LANES); i++) {
    PV_UNROLL
    for (int j = 0; j < CHAINS; j++)
      chains[j] = vec_mul32(chains[j], factor);
  }
  memcpy(d->out, chains, sizeof chains);
  d->out_len = sizeof chains;
}

BENCH_ROWS({"limb_products", "provec", limb_products})
