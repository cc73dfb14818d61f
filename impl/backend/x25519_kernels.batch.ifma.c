/* The batches of X25519 on eight lanes of 52-bit multiply-add. */
#define PV_CURVE x25519
#define PV_TIER ifma
#define PV_LANES 8
#define PV_MULTIPLIER 52

#include "backend/contracts.h"
#include "curve/edwards_keygen.h"
#include "curve/ladder_batch.h"

void PV_KERNEL(ladder_batch)(uint8_t *out, const uint8_t *keys, const uint8_t *us) {
  x25519_batch_kernel(out, keys, us);
}

void PV_KERNEL(edwards_batch)(uint8_t *out, const uint8_t *keys) {
  x25519_edwards_batch_kernel(out, keys);
}
