/* X25519 public keys as sums of 64 table entries on edwards25519 (Cheng et al., "High-Throughput
 * Elliptic Curve Cryptography Using AVX2 Vector Instructions"). Each quarter of the scalar has its
 * own sum. The lanes hold the four quarters of one key, or the same quarter of several keys. */
#ifndef PROVEC_CURVE_EDWARDS_KEYGEN_H
#define PROVEC_CURVE_EDWARDS_KEYGEN_H

#include "curve/edwards_lookup.h"

/* Sets each lane to the entry for its window. */
PV_NOINLINE void edwards_first_window(edwards_point *sum, const edwards_rows *rows, int quarter,
                                      const vec *windows) {
  edwards_entry entry;
  edwards_lookup(&entry, rows, quarter, windows);
  edwards_from_entry(sum, &entry);
}

/* Adds to each lane the entry for its window. */
PV_NOINLINE void edwards_add_window(edwards_point *sum, const edwards_rows *rows, int quarter,
                                    const vec *windows) {
  edwards_entry entry;
  edwards_lookup(&entry, rows, quarter, windows);
  edwards_add_entry(sum, &entry);
}

/* In each lane, the sum of a quarter's entries. */
static void edwards_quarter(edwards_point *sum, int quarter, const vec windows[EDWARDS_STEPS]) {
  edwards_first_window(sum, &pv_edwards_table[0], quarter, &windows[0]);
  for (int i = 1; i < EDWARDS_STEPS; i++)
    edwards_add_window(sum, &pv_edwards_table[i], quarter, &windows[i]);
}

/* Lane l takes the 16 windows from windows[l * stride] on. */
static void edwards_gather(vec lanes[EDWARDS_STEPS], const uint8_t *windows, size_t stride) {
  for (size_t i = 0; i < EDWARDS_STEPS; i++) {
    uint64_t row[LANES];
    PV_UNROLL
    for (size_t lane = 0; lane < LANES; lane++)
      row[lane] = windows[lane * stride + i];
    lanes[i] = vec_load(row);
  }
}

#if PV_LANES == 4
/* Adds to each lane the one at `distance` from it. */
PV_INLINE void edwards_add_lanes(edwards_point *p, int distance) {
  edwards_point other;
  fe4_exchange(&other.x, &p->x, distance);
  fe4_exchange(&other.y, &p->y, distance);
  fe4_exchange(&other.z, &p->z, distance);
  fe4_exchange(&other.t, &p->t, distance);
  edwards_add(p, &other);
}

/* The public key of one private key. */
PV_NOINLINE void x25519_edwards_kernel(uint8_t out[FE_BYTES], const uint8_t key[SCALAR_BYTES]) {
  uint8_t windows[EDWARDS_WINDOWS];
  vec lanes[EDWARDS_STEPS];
  edwards_point sum;
  edwards_windows(windows, key);
  edwards_gather(lanes, windows, EDWARDS_STEPS);
  edwards_quarter(&sum, QUARTER_OF_LANE, lanes);
  edwards_add_lanes(&sum, 1);
  edwards_add_lanes(&sum, 2);

  fe4 numerator, denominator;
  uint8_t x[LANES * FE_BYTES], z[LANES * FE_BYTES];
  edwards_u(&numerator, &denominator, &sum);
  fe4_to_bytes(x, &numerator);
  fe4_to_bytes(z, &denominator);
  pv_x25519_divide(out, x, z);
}
#endif

/* The public key of a private key in each lane. */
PV_NOINLINE void x25519_edwards_batch_kernel(uint8_t out[LANES * FE_BYTES],
                                             const uint8_t keys[LANES * SCALAR_BYTES]) {
  uint8_t windows[LANES * EDWARDS_WINDOWS];
  edwards_point sums[EDWARDS_QUARTERS];
  for (size_t lane = 0; lane < LANES; lane++)
    edwards_windows(&windows[lane * EDWARDS_WINDOWS], &keys[lane * SCALAR_BYTES]);
  for (size_t q = 0; q < EDWARDS_QUARTERS; q++) {
    vec lanes[EDWARDS_STEPS];
    edwards_gather(lanes, &windows[q * EDWARDS_STEPS], EDWARDS_WINDOWS);
    edwards_quarter(&sums[q], (int)q, lanes);
  }
  edwards_add(&sums[0], &sums[1]);
  edwards_add(&sums[2], &sums[3]);
  edwards_add(&sums[0], &sums[2]);

  fe4 numerator, denominator;
  edwards_u(&numerator, &denominator, &sums[0]);
  ladder_output(out, &numerator, &denominator);
}

#endif
