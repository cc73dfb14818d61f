/* Lane-wise Jacobian points as 65 bytes each, in the form of curve/point_form.h. Constant time. */
#ifndef PROVEC_CURVE_JACOBIANS_BYTES_H
#define PROVEC_CURVE_JACOBIANS_BYTES_H

#include "curve/jacobians.h"
#include "curve/point_form.h"
#include "field/fev_invert.h"

/* The bytes of each lane, given 1 / Z. */
PV_NOINLINE void jacobians_encode(uint8_t out[LANES * POINT_BYTES], const jacobians *a,
                                  const fev *inverse) {
  affines point;
  uint8_t x[LANES * 32], y[LANES * 32];
  vec is_infinity;
  affines_rescale(&point, &a->x, &a->y, inverse);
  fev_is_zero(&is_infinity, &a->z);
  fev_to_bytes(x, &point.x);
  fev_to_bytes(y, &point.y);
  for (size_t lane = 0; lane < LANES; lane++) {
    /* The inverse of 0 is 0, so the coordinates of infinity are zeros already. */
    uint8_t *bytes = out + POINT_BYTES * lane;
    bytes[0] = (uint8_t)(POINT_UNCOMPRESSED & ~is_infinity[lane]);
    __builtin_memcpy(bytes + 1, x + 32 * lane, 32);
    __builtin_memcpy(bytes + 33, y + 32 * lane, 32);
  }
}

/* Every lane, with one inversion in all. */
PV_NOINLINE void jacobians_to_bytes(uint8_t out[LANES * POINT_BYTES], const jacobians *a) {
  fev inverse;
  fev_invert(&inverse, &a->z);
  jacobians_encode(out, a, &inverse);
}

/* Lane 0. The others may hold anything. */
PV_NOINLINE void jacobians_first_to_bytes(uint8_t out[POINT_BYTES], const jacobians *a) {
  fev inverse;
  uint8_t all[LANES * POINT_BYTES];
  fev_invert_first(&inverse, &a->z);
  jacobians_encode(all, a, &inverse);
  __builtin_memcpy(out, all, POINT_BYTES);
}

#endif
