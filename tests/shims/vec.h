/* The lane operations of base/vec*.h. */
#include "base/vec_ifma.h"
#include "base/vec_moves.h"
#include "shim.h"

static void store(uint64_t lanes[LANES], vec v) {
  for (int i = 0; i < LANES; i++)
    lanes[i] = v[i];
}

SHIM void mul32(uint64_t *r, const uint64_t *a, const uint64_t *b) {
  store(r, vec_mul32(vec_load(a), vec_load(b)));
}

SHIM void choose(uint64_t *r, const uint64_t *mask, const uint64_t *a, const uint64_t *b) {
  store(r, vec_select(vec_load(mask), vec_load(a), vec_load(b)));
}

SHIM void moves(uint64_t *neighbours, uint64_t *halves, uint64_t *even, uint64_t *odd,
                uint64_t *mixed, const uint64_t *a, const uint64_t *b) {
  store(neighbours, vec_swap_neighbours(vec_load(a)));
  store(halves, vec_swap_halves(vec_load(a)));
  store(even, vec_even_lanes(vec_load(a)));
  store(odd, vec_odd_lanes(vec_load(a)));
  store(mixed, VEC_SHUFFLE(vec_load(a), vec_load(b), 3, 4, 7, 0));
}

SHIM void madd52(uint64_t *low, uint64_t *high, const uint64_t *sum, const uint64_t *a,
                 const uint64_t *b) {
  store(low, vec_madd52_low(vec_load(sum), vec_load(a), vec_load(b)));
  store(high, vec_madd52_high(vec_load(sum), vec_load(a), vec_load(b)));
}
