/* Defines the kernels of P-256 or SM2 that take one item a lane. */
#include "backend/contracts.h"
#include "curve/verify_mult.h"

void PV_KERNEL(table_batch)(uint8_t *out, const uint8_t *ks) {
  base_mult_batch(out, ks);
}

void PV_KERNEL(hamburg_batch)(uint8_t *out, const uint8_t *ks, const uint8_t *ps) {
  hamburg_mult_batch(out, ks, ps);
}

void PV_KERNEL(verify_batch)(uint8_t *out, const uint8_t *us, const uint8_t *vs,
                             const uint8_t *qs) {
  verify_mult_batch(out, us, vs, qs);
}
