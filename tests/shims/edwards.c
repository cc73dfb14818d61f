/* The parts of Edwards key generation. An element is 32 little-endian bytes for each lane. */
#include "curve/edwards_lookup.h"
#include "shim.h"

enum { ELEMENT = LANES * FE_BYTES };

/* Writes (x, y, z, t) of p doubled, plus the entry of each lane's window in one row of the table.
 */
SHIM void double_and_add(uint8_t *out, const uint8_t *p, int row, const uint64_t *windows) {
  edwards_point sum, copy;
  fe4 *coordinates[] = {&sum.x, &sum.y, &sum.z, &sum.t};
  for (size_t i = 0; i < 4; i++)
    fe4_from_bytes(coordinates[i], p + i * ELEMENT);
  copy = sum;
  edwards_add(&sum, &copy);

  edwards_entry entry;
  vec lanes = vec_load(windows);
  edwards_lookup(&entry, &pv_edwards_table[row % EDWARDS_STEPS], row / EDWARDS_STEPS, &lanes);
  edwards_add_entry(&sum, &entry);
  for (size_t i = 0; i < 4; i++)
    fe4_to_bytes(out + i * ELEMENT, coordinates[i]);
}

SHIM void windows_of(uint8_t *windows, const uint8_t *key) {
  edwards_windows(windows, key);
}

SHIM void divide_lanes(uint8_t *out, const uint8_t *xs, const uint8_t *zs) {
  fe4 x, z;
  fe4_from_bytes(&x, xs);
  fe4_from_bytes(&z, zs);
  ladder_output(out, &x, &z);
}

SHIM void divide(uint8_t *out, const uint8_t *x, const uint8_t *z) {
  pv_x25519_divide(out, x, z);
}
