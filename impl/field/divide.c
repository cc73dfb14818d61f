/* Division by safegcd, which takes a third of the time of a power on vectors. */
#include "field/divide.h"

#include "base/bytes.h"
#include "field/modular.h"

static void reverse_bytes(uint8_t out[32], const uint8_t in[32]) {
  for (int i = 0; i < 32; i += 8)
    store64_be(&out[24 - i], load64_le(&in[i]));
}

void pv_x25519_divide(uint8_t out[32], const uint8_t x[32], const uint8_t z[32]) {
  uint8_t numerator[32], denominator[32], inverse[32], quotient[32];
  reverse_bytes(numerator, x);
  reverse_bytes(denominator, z);
  pv_mod_inv(inverse, denominator, &pv_x25519_p);
  pv_mod_mul(quotient, numerator, inverse, &pv_x25519_p);
  reverse_bytes(out, quotient);
}
