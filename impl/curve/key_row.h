/* One row of a public key's table, in the form of the rows of G. Spec: Weierstrass::KeyTable.
 *
 * The four lanes start at B, 3B, 5B and 7B, and go up by 8B. */
#ifndef PROVEC_CURVE_KEY_ROW_H
#define PROVEC_CURVE_KEY_ROW_H

#include "curve/jacobians_bytes.h"
#include "field/words.h"
#include "generated/base_table.h"

#if PV_LANES == 4
/* Every lane of r = a finite point. */
PV_NOINLINE void key_row_load(jacobians *r, const uint8_t point[POINT_BYTES]) {
  uint8_t x[LANES * 32], y[LANES * 32];
  for (size_t lane = 0; lane < LANES; lane++) {
    __builtin_memcpy(x + 32 * lane, point + 1, 32);
    __builtin_memcpy(y + 32 * lane, point + 33, 32);
  }
  fev_from_bytes(&r->x, x);
  fev_from_bytes(&r->y, y);
  fev_copy(&r->z, &FEV_ONE);
}

/* From B in every lane: first = (B, 3B, 5B, 7B), and 8B in every lane of step. */
PV_NOINLINE void key_row_start(jacobians *first, jacobians *step, const jacobians *b) {
  static const vec odd_lanes = {0, UINT64_MAX, 0, UINT64_MAX};
  static const vec upper_lanes = {0, 0, UINT64_MAX, UINT64_MAX};
  jacobians twice, fourfold, sum, pairs;
  jacobians_add(&twice, b, b);
  jacobians_add(&fourfold, &twice, &twice);
  jacobians_add(step, &fourfold, &fourfold);
  jacobians_add(&sum, b, &twice);
  jacobians_select(&pairs, &odd_lanes, &sum, b);
  jacobians_add(&sum, &pairs, &fourfold);
  jacobians_select(first, &upper_lanes, &sum, &pairs);
}

/* Each lane of a times 2^260, which is how a table stores it. */
PV_NOINLINE void key_row_scale(uint8_t bytes[LANES * 32], const fev *a) {
  static const uint8_t two_to_130[LANES * 32] = {[15] = 4, [47] = 4, [79] = 4, [111] = 4};
  fev root, factor, scaled;
  fev_from_bytes(&root, two_to_130);
  fev_sqr(&factor, &root);
  fev_mul(&scaled, a, &factor);
  fev_to_bytes(bytes, &scaled);
}

/* The entry of each lane. */
PV_NOINLINE void key_row_store(uint64_t entries[LANES][8], const jacobians *a) {
  fev inverse;
  affines point;
  uint8_t x[LANES * 32], y[LANES * 32];
  fev_invert(&inverse, &a->z);
  affines_rescale(&point, &a->x, &a->y, &inverse);
  key_row_scale(x, &point.x);
  key_row_scale(y, &point.y);
  for (size_t lane = 0; lane < LANES; lane++) {
    words_from_bytes(entries[lane], x + 32 * lane);
    words_from_bytes(entries[lane] + 4, y + 32 * lane);
  }
}

/* The odd multiples of a finite point B up to 63B, and next = 64B. */
PV_NOINLINE void key_row(uint64_t row[BASE_ROW_ENTRIES][8], uint8_t next[POINT_BYTES],
                         const uint8_t point[POINT_BYTES]) {
  jacobians b, step, sums[2];
  key_row_load(&b, point);
  key_row_start(&sums[0], &step, &b);
  key_row_store(row, &sums[0]);
  for (size_t i = 1; i < BASE_ROW_ENTRIES / LANES; i++) {
    jacobians_add(&sums[i % 2], &sums[1 - i % 2], &step);
    key_row_store(row + LANES * i, &sums[i % 2]);
  }
  jacobians_add(&sums[0], &step, &step);
  jacobians_add(&sums[1], &sums[0], &sums[0]);
  jacobians_add(&b, &sums[1], &sums[1]);
  jacobians_first_to_bytes(next, &b);
}
#endif

#endif
