/* Defines the default kernels for one operation on P-256 or SM2. */
#include "backend/contracts.h"
#include "curve/point_check.h"
#include "curve/verify_mult.h"

provec_status PV_KERNEL(check)(const uint8_t *xy) {
  return point_check_vartime(xy);
}

void PV_KERNEL(decompress)(uint8_t *xy, const uint8_t *compressed) {
  point_decompress_vartime(xy, compressed);
}

void PV_KERNEL(table_mult)(uint8_t *out, const uint8_t *k) {
  base_mult(out, k);
}

void PV_KERNEL(hamburg)(uint8_t *out, const uint8_t *k, const uint8_t *p) {
  hamburg_mult(out, k, p);
}

void PV_KERNEL(table_verify)(uint8_t *out, const uint8_t *u, const uint8_t *v, const uint8_t *q) {
  verify_mult(out, u, v, q);
}

void PV_KERNEL(hamburg_sum)(uint8_t *out, const uint8_t *u, const uint8_t *p, const uint8_t *v,
                            const uint8_t *q) {
  ladder_sum(out, u, p, v, q);
}
