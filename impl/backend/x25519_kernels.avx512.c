/* The kernels of X25519 on eight lanes. */
#define PV_CURVE x25519
#define PV_TIER avx512
#define PV_LANES 8

#include "backend/contracts.h"
#include "curve/edwards_keygen.h"
#include "curve/ladder_4way.h"
#include "curve/ladder_batch.h"

void PV_KERNEL(four_by_two)(uint8_t *out, const uint8_t *key, const uint8_t *u) {
  x25519_4way_kernel(out, key, u);
}

void PV_KERNEL(ladder_batch)(uint8_t *out, const uint8_t *keys, const uint8_t *us) {
  x25519_batch_kernel(out, keys, us);
}

void PV_KERNEL(edwards_batch)(uint8_t *out, const uint8_t *keys) {
  x25519_edwards_batch_kernel(out, keys);
}
