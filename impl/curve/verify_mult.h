/* Sums of two multiples of finite points, joined by an addition that takes any two points. G comes
 * from its table, as signatures need it, and any other point from a ladder. Spec:
 * Weierstrass::VerifyMult. */
#ifndef PROVEC_CURVE_VERIFY_MULT_H
#define PROVEC_CURVE_VERIFY_MULT_H

#include "curve/base_mult.h"
#include "curve/hamburg_batch.h"

PV_NOINLINE void verify_mult_batch(uint8_t out[LANES * POINT_BYTES], const uint8_t us[LANES * 32],
                                   const uint8_t vs[LANES * 32],
                                   const uint8_t qs[LANES * POINT_BYTES]) {
  jacobians ug, vq, sums;
  base_jacobians(&ug, us);
  hamburg_batch(&vq, vs, qs);
  jacobians_add(&sums, &ug, &vq);
  jacobians_to_bytes(out, &sums);
}

#if PV_LANES == 4
#include "curve/hamburg_4way.h"

PV_NOINLINE void verify_mult(uint8_t out[POINT_BYTES], const uint8_t u[32], const uint8_t v[32],
                             const uint8_t q[POINT_BYTES]) {
  jacobians ug, vq, sum;
  base_jacobian(&ug, u);
  hamburg_4way(&vq, v, q);
  jacobians_add(&sum, &ug, &vq);
  jacobians_first_to_bytes(out, &sum);
}

PV_NOINLINE void ladder_sum(uint8_t out[POINT_BYTES], const uint8_t u[32],
                            const uint8_t p[POINT_BYTES], const uint8_t v[32],
                            const uint8_t q[POINT_BYTES]) {
  jacobians up, vq, sum;
  hamburg_4way(&up, u, p);
  hamburg_4way(&vq, v, q);
  jacobians_add(&sum, &up, &vq);
  jacobians_first_to_bytes(out, &sum);
}
#endif

#endif
