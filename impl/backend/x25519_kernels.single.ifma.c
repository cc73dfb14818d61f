/* The kernels of X25519 for one operation, on four lanes of 52-bit multiply-add. */
#define PV_CURVE x25519
#define PV_TIER ifma
#define PV_MULTIPLIER 52

#include "backend/contracts.h"
#include "curve/edwards_keygen.h"
#include "curve/ladder_4way.h"

void PV_KERNEL(four_way)(uint8_t *out, const uint8_t *key, const uint8_t *u) {
  x25519_4way_kernel(out, key, u);
}

void PV_KERNEL(edwards)(uint8_t *out, const uint8_t *key) {
  x25519_edwards_kernel(out, key);
}

void PV_KERNEL(any_curve)(uint8_t *out, const uint8_t *coefficient, const uint8_t *scalar,
                          const uint8_t *u) {
  montgomery_4way_kernel(out, coefficient, scalar, u);
}
