/* Inversion modulo p. */
#ifndef PROVEC_PAPERS_FE2_INVERT_H
#define PROVEC_PAPERS_FE2_INVERT_H

#include "field/modular.h"
#include "papers/fe2_bytes.h"

/* r = the inverse of side 0 of a, on both sides. The inverse of 0 is 0. */
PV_NOINLINE void fe2_invert(fe2 *r, const fe2 *a) {
  uint8_t bytes[32], inverse[64];
  fe2_side_to_bytes(bytes, a, 0);
  pv_mod_inv(inverse, bytes, &PV_OF_CURVE(p));
  for (int i = 0; i < 32; i++)
    inverse[32 + i] = inverse[i];
  fe2_from_bytes(r, inverse);
}

#endif
