/* The library's kernels that use the table of multiples of G, on scalars that no protocol would
 * pass. `curve` is 0 for P-256 and 1 for SM2. */
#include "base/tiered.h"
#include "shim.h"
#include "curve/point_form.h"

extern const curve_kernels PV_TIERED(pv_p256), PV_TIERED(pv_sm2);
extern const batch_kernels PV_TIERED(pv_p256_batch), PV_TIERED(pv_sm2_batch);

static const curve_kernels *const single[] = {&PV_TIERED(pv_p256), &PV_TIERED(pv_sm2)};
static const batch_kernels *const batch[] = {&PV_TIERED(pv_p256_batch), &PV_TIERED(pv_sm2_batch)};

SHIM void base_mult_batch(uint8_t *out, int curve, const uint8_t *scalars) {
  batch[curve]->base_mult(out, scalars);
}

SHIM void verify_mult(uint8_t *out, int curve, const uint8_t *u, const uint8_t *v,
                      const uint8_t *q) {
  single[curve]->verify_mult(out, u, v, q);
}

SHIM void verify_mult_batch(uint8_t *out, int curve, const uint8_t *us, const uint8_t *vs,
                            const uint8_t *qs) {
  batch[curve]->verify_mult(out, us, vs, qs);
}
