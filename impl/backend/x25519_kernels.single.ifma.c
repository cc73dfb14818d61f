/* The 4-way ladder on four lanes of 52-bit multiply-add. */
#define PV_CURVE x25519
#define PV_TIER ifma
#define PV_MULTIPLIER 52

#include "backend/contracts.h"
#include "curve/ladder_4way.h"

void PV_KERNEL(four_way)(uint8_t *out, const uint8_t *key, const uint8_t *u) {
  x25519_4way_kernel(out, key, u);
}
