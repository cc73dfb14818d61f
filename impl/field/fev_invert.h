/* Inversion of all lanes with one safegcd, by Montgomery's trick across them. */
#ifndef PROVEC_FIELD_FEV_INVERT_H
#define PROVEC_FIELD_FEV_INVERT_H

#include "field/fev_bytes.h"
#include "field/modular.h"

/* Lane i of r = lane i ^ distance of a. */
PV_INLINE void fev_exchange(fev *r, const fev *a, int distance) {
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++) {
    uint64_t row[LANES];
    PV_UNROLL
    for (int lane = 0; lane < LANES; lane++)
      row[lane] = a->limb[i][lane ^ distance];
    r->limb[i] = vec_load(row);
  }
}

/* Every lane of r = 1 / lane 0 of a, or 0 if that is 0. Only lane 0 has to be loose. */
PV_NOINLINE void fev_invert_first(fev *r, const fev *a) {
  uint8_t bytes[LANES * 32], inverse[32];
  fev_to_bytes(bytes, a);
  pv_mod_inv(inverse, bytes, &PV_OF_CURVE(p));
  for (size_t lane = 0; lane < LANES; lane++)
    for (size_t i = 0; i < 32; i++)
      bytes[32 * lane + i] = inverse[i];
  fev_from_bytes(r, bytes);
}

/* r = 1 / a, where every lane is loose and none is 0. Each level multiplies a lane by a partner,
 * until all hold the same product. Its inverse times a lane's partners is that lane's inverse. */
PV_INLINE void fev_invert_nonzero(fev *r, const fev *a) {
  enum { LEVELS = LANES == 4 ? 2 : 3 };
  fev product[LEVELS + 1], partner[LEVELS], inverse[LEVELS + 1];
  fev_copy(&product[0], a);
  PV_UNROLL
  for (int i = 0; i < LEVELS; i++) {
    fev_exchange(&partner[i], &product[i], 1 << i);
    fev_mul(&product[i + 1], &product[i], &partner[i]);
  }
  fev_invert_first(&inverse[LEVELS], &product[LEVELS]);
  for (int i = LEVELS - 1; i >= 0; i--)
    fev_mul(&inverse[i], &inverse[i + 1], &partner[i]);
  fev_copy(r, &inverse[0]);
}

/* r = 1 / a, or 0 in a lane where a is 0. Every lane has to be loose. */
PV_NOINLINE void fev_invert(fev *r, const fev *a) {
  fev nonzero, inverse;
  vec zero;
  fev_is_zero(&zero, a);
  fev_select(&nonzero, &zero, &FEV_ONE, a);
  fev_invert_nonzero(&inverse, &nonzero);
  fev_select(r, &zero, &FEV_ZERO, &inverse);
}

#endif
