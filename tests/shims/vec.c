/* The lane operations of core/vec.h. */
#include "core/vec.h"

#include "shim.h"

static vec load(const uint64_t lanes[LANES]) {
  return (vec){lanes[0], lanes[1], lanes[2], lanes[3]};
}

static void store(uint64_t lanes[LANES], vec v) {
  for (int i = 0; i < LANES; i++)
    lanes[i] = v[i];
}

SHIM void mul32(uint64_t *r, const uint64_t *a, const uint64_t *b) {
  store(r, vec_mul32(load(a), load(b)));
}

SHIM void choose(uint64_t *r, const uint64_t *mask, const uint64_t *a, const uint64_t *b) {
  store(r, vec_select(load(mask), load(a), load(b)));
}
