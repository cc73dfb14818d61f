/* Defines the Co-Z ladder and JSF-5 as kernels of P-256 or SM2. */
#include "backend/contracts.h"
#include "generated/curve_bytes.h"
#include "papers/coz_ladder.h"
#include "papers/jsf5_mult.h"

void PV_KERNEL(coz)(uint8_t *out, const uint8_t *k, const uint8_t *p) {
  ladder_mult(out, k, p);
}

void PV_KERNEL(jsf5_verify)(uint8_t *out, const uint8_t *u, const uint8_t *v, const uint8_t *q) {
  static const uint8_t generator[POINT_BYTES] = PV_CONSTANT(GENERATOR);
  double_mult_vartime(out, u, generator, v, q);
}

void PV_KERNEL(jsf5_sum)(uint8_t *out, const uint8_t *u, const uint8_t *p, const uint8_t *v,
                         const uint8_t *q) {
  double_mult_vartime(out, u, p, v, q);
}
