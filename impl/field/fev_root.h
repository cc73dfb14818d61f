/* Square roots modulo p, one a lane. Operands and results are tight. */
#ifndef PROVEC_FIELD_FEV_ROOT_H
#define PROVEC_FIELD_FEV_ROOT_H

#include "field/fev_arithmetic.h"
#include "generated/curve_bytes.h"

/* power = power^2 * a^bit. */
PV_INLINE void fev_pow_bit_vartime(fev *power, const fev *a, int bit) {
  fev square;
  fev_sqr(&square, power);
  if (bit)
    fev_mul(power, &square, a);
  else
    fev_copy(power, &square);
}

/* power = power^256 * a^exponent. */
PV_NOINLINE void fev_pow_byte_vartime(fev *power, const fev *a, uint8_t exponent) {
  for (int i = 7; i >= 0; i--)
    fev_pow_bit_vartime(power, a, exponent >> i & 1);
}

/* r = a^((p + 1) / 4), which is a square root of a if there is one. */
PV_NOINLINE void fev_sqrt(fev *r, const fev *a) {
  static const uint8_t exponent[32] = PV_CONSTANT(ROOT_EXPONENT);
  fev_copy(r, &FEV_ONE);
  for (int i = 0; i < 32; i++)
    fev_pow_byte_vartime(r, a, exponent[i]);
}

#endif
