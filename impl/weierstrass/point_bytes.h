/* Affine points, held as the pair (x, y), to and from bytes. Include a curve's constants first. */
#ifndef PROVEC_WEIERSTRASS_POINT_BYTES_H
#define PROVEC_WEIERSTRASS_POINT_BYTES_H

#include "modular/modular.h"
#include "weierstrass/curve.h"
#include "weierstrass/field.h"
#include "weierstrass/field_bytes.h"

/* The 65 bytes of the point xy if `finite` is 1, and those of infinity if it is 0. */
PV_NOINLINE void point_to_bytes(uint8_t out[POINT_BYTES], const fe2 *xy, uint64_t finite) {
  out[0] = POINT_UNCOMPRESSED;
  fe2_to_bytes(out + 1, xy);
  uint8_t mask = (uint8_t)mask_of_bit(finite);
  for (int i = 0; i < POINT_BYTES; i++)
    out[i] &= mask;
}

/* r = a^3 - 3a + b. */
PV_NOINLINE void curve_right_side(fe2 *r, const fe2 *a) {
  fe2 square, cube, twice, thrice, difference;
  fe2_sqr(&square, a);
  fe2_mul(&cube, &square, a);
  fe2_add(&twice, a, a);
  fe2_add(&thrice, &twice, a);
  fe2_sub(&difference, &cube, &thrice);
  fe2_add(r, &difference, &FE2_CURVE_B);
}

PV_NOINLINE provec_status point_check_vartime(const uint8_t xy[64]) {
  fe2 point, right, squares, left, difference;
  fe2_from_bytes(&point, xy);
  curve_right_side(&right, &point);
  fe2_sqr(&squares, &point);
  fe2_take11(&left, &squares, &squares);
  fe2_sub(&difference, &left, &right);
  uint64_t on_curve = fe2_is_zero(&difference, 0);
  if (!(pv_mod_is_reduced(xy, &CURVE_PRIME) & pv_mod_is_reduced(xy + 32, &CURVE_PRIME)))
    return PROVEC_ERR_POINT_RANGE;
  return on_curve ? PROVEC_OK : PROVEC_ERR_POINT_OFF_CURVE;
}

/* power = power^2 * a^bit. */
PV_INLINE void fe2_pow_bit_vartime(fe2 *power, const fe2 *a, int bit) {
  fe2 square;
  fe2_sqr(&square, power);
  if (bit)
    fe2_mul(power, &square, a);
  else
    fe2_copy(power, &square);
}

/* power = power^256 * a^exponent. */
PV_NOINLINE void fe2_pow_byte_vartime(fe2 *power, const fe2 *a, uint8_t exponent) {
  for (int i = 7; i >= 0; i--)
    fe2_pow_bit_vartime(power, a, exponent >> i & 1);
}

/* r = a square root of a, if there is one. */
PV_NOINLINE void fe2_sqrt(fe2 *r, const fe2 *a) {
  fe2_copy(r, &FE2_ONE);
  for (int i = 0; i < 32; i++)
    fe2_pow_byte_vartime(r, a, ROOT_EXPONENT[i]);
}

PV_NOINLINE void point_decompress_vartime(uint8_t xy[64],
                                          const uint8_t compressed[COMPRESSED_POINT_BYTES]) {
  for (int i = 0; i < 64; i++)
    xy[i] = compressed[1 + i % 32];
  fe2 x, square, root, other_root;
  fe2_from_bytes(&x, xy);
  curve_right_side(&square, &x);
  fe2_sqrt(&root, &square);
  fe2_neg(&other_root, &root);
  fe2_side_to_bytes(xy + 32, &root, 0);
  if ((xy[63] ^ compressed[0]) & 1)
    fe2_side_to_bytes(xy + 32, &other_root, 0);
}

#endif
