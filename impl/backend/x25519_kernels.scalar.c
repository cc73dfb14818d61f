/* The kernels of X25519 on one lane of 64-bit limbs, for the portable tier. */
#define PV_CURVE x25519
#define PV_TIER portable
#define PV_LANES 1
#define PV_MULTIPLIER 64

#include "backend/contracts.h"
#include "curve/edwards_keygen.h"
#include "curve/ladder_batch.h"

void PV_KERNEL(scalar_ladder)(uint8_t *out, const uint8_t *key, const uint8_t *u) {
  x25519_batch_kernel(out, key, u);
}

void PV_KERNEL(scalar_edwards)(uint8_t *out, const uint8_t *key) {
  x25519_edwards_batch_kernel(out, key);
}
