/* The library's kernels that use the table of multiples of G, on scalars that no protocol would
 * pass. `curve` is 0 for P-256 and 1 for SM2. */
#include "backend/contracts.h"
#include "shim.h"

#define KERNEL(curve, function) PV_JOIN(pv_##curve##_##function, PV_TIER)
#define ON_EACH_CURVE(contract, function)                                                          \
  contract KERNEL(p256, function), KERNEL(sm2, function);                                          \
  static __typeof__(contract) *const function[] = {KERNEL(p256, function), KERNEL(sm2, function)}

ON_EACH_CURVE(pv_base_mult_kernel, table_batch);
ON_EACH_CURVE(pv_verify_kernel, table_verify);
ON_EACH_CURVE(pv_verify_kernel, verify_batch);

SHIM void base_mult_batch(uint8_t *out, int curve, const uint8_t *scalars) {
  table_batch[curve](out, scalars);
}

SHIM void verify_mult(uint8_t *out, int curve, const uint8_t *u, const uint8_t *v,
                      const uint8_t *q) {
  table_verify[curve](out, u, v, q);
}

SHIM void verify_mult_batch(uint8_t *out, int curve, const uint8_t *us, const uint8_t *vs,
                            const uint8_t *qs) {
  verify_batch[curve](out, us, vs, qs);
}
