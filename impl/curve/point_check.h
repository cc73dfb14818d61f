/* Validating and decompressing one public point. Spec: Weierstrass::SEC1. x is in lane 0. */
#ifndef PROVEC_CURVE_POINT_CHECK_H
#define PROVEC_CURVE_POINT_CHECK_H

#include <string.h>

#include "curve/point_form.h"
#include "field/fev_invert.h"
#include "field/fev_root.h"
#include "field/modular.h"
#include "provec.h"

PV_INLINE void coordinate_from_bytes(fev *r, const uint8_t number[32]) {
  uint8_t bytes[LANES * 32] = {0};
  memcpy(bytes, number, 32);
  fev_from_bytes(r, bytes);
}

PV_INLINE void coordinate_to_bytes(uint8_t number[32], const fev *a) {
  uint8_t bytes[LANES * 32];
  fev_to_bytes(bytes, a);
  memcpy(number, bytes, 32);
}

/* r = x^3 - 3x + b, given the square of x. */
PV_NOINLINE void curve_right_side(fev *r, const fev *x, const fev *square) {
  fev cube, twice, thrice, difference;
  fev_mul(&cube, square, x);
  fev_add_loose(&twice, x, x);
  fev_add(&thrice, &twice, x);
  fev_sub_loose(&difference, &cube, &thrice);
  fev_add(r, &difference, &FEV_CURVE_B);
}

/* y is squared in lane 1, beside x. */
PV_NOINLINE provec_status point_check_vartime(const uint8_t xy[64]) {
  uint8_t bytes[LANES * 32] = {0};
  fev both, squares, right, left, difference;
  vec on_curve;
  memcpy(bytes, xy, 64);
  fev_from_bytes(&both, bytes);
  fev_sqr(&squares, &both);
  curve_right_side(&right, &both, &squares);
  fev_exchange(&left, &squares, 1);
  fev_sub_loose(&difference, &left, &right);
  fev_is_zero(&on_curve, &difference);
  if (!(pv_mod_is_reduced(xy, &PV_OF_CURVE(p)) & pv_mod_is_reduced(xy + 32, &PV_OF_CURVE(p))))
    return PROVEC_ERR_POINT_RANGE;
  return on_curve[0] ? PROVEC_OK : PROVEC_ERR_POINT_OFF_CURVE;
}

PV_NOINLINE void point_decompress_vartime(uint8_t xy[64],
                                          const uint8_t compressed[COMPRESSED_POINT_BYTES]) {
  fev x, square, root, other_root;
  memcpy(xy, compressed + 1, 32);
  coordinate_from_bytes(&x, xy);
  fev_sqr(&root, &x);
  curve_right_side(&square, &x, &root);
  fev_sqrt(&root, &square);
  fev_neg(&other_root, &root);
  coordinate_to_bytes(xy + 32, &root);
  if ((xy[63] ^ compressed[0]) & 1)
    coordinate_to_bytes(xy + 32, &other_root);
}

#endif
