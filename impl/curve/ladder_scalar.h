/* What a ladder needs to know of a scalar, found in constant time. */
#ifndef PROVEC_CURVE_LADDER_SCALAR_H
#define PROVEC_CURVE_LADDER_SCALAR_H

#include "base/parameters.h"
#include "base/secret.h"
#include "field/modular.h"
#include "field/words.h"

/* Each byte is 0 or 1. k is the scalar modulo n. */
typedef struct {
  uint8_t flips[256]; /* from the top: whether a bit of the padded k differs from the one above */
  uint8_t odd;        /* the padded k is odd */
  uint8_t finite;     /* k is not 0 */
  uint8_t unit;       /* k is 1 or n - 1 */
  uint8_t negated;    /* k is n - 2 or n - 1 */
} ladder_plan;

/* k = k mod n, given that 2n exceeds 2^256. */
PV_INLINE void scalar_reduce(uint64_t k[4]) {
  const uint64_t *n = PV_OF_CURVE(n).value, minus_n[4] = {0 - n[0], ~n[1], ~n[2], ~n[3]};
  uint64_t too_large = words_add_masked(k, k, minus_n, UINT64_MAX);
  words_add_masked(k, k, n, mask_of_bit(too_large ^ 1));
}

/* Adds n or 2n, whichever brings bit 256 to 1, so that every scalar takes the same steps. */
PV_INLINE void scalar_pad(uint64_t k[4]) {
  uint64_t long_enough = words_add_masked(k, k, PV_OF_CURVE(n).value, UINT64_MAX);
  words_add_masked(k, k, PV_OF_CURVE(n).value, mask_of_bit(long_enough ^ 1));
}

/* Expects the lowest word of n to be at least 2. */
PV_NOINLINE void ladder_plan_scalar(ladder_plan *plan, const uint8_t scalar[32]) {
  const uint64_t *n = PV_OF_CURVE(n).value;
  uint64_t k[4];
  words_from_bytes(k, scalar);
  scalar_reduce(k);

  uint64_t from_zero = k[1] | k[2] | k[3], from_n = (k[1] ^ n[1]) | (k[2] ^ n[2]) | (k[3] ^ n[3]);
  uint64_t zero = word_is_zero(from_zero | k[0]), one = word_is_zero(from_zero | (k[0] ^ 1));
  uint64_t minus_one = word_is_zero(from_n | (k[0] ^ (n[0] - 1)));
  uint64_t minus_two = word_is_zero(from_n | (k[0] ^ (n[0] - 2)));
  plan->finite = (uint8_t)(zero ^ 1);
  plan->unit = (uint8_t)(one | minus_one);
  plan->negated = (uint8_t)(minus_one | minus_two);

  /* These four would meet infinity, so 2 runs in their place. */
  uint64_t special = mask_of_bit(zero | one | minus_one | minus_two);
  for (int i = 0; i < 4; i++)
    k[i] &= ~special;
  k[0] |= 2 & special;
  scalar_pad(k);

  uint64_t above = 1;
  for (int i = 0; i < 4; i++) {
    uint64_t word = k[3 - i], changes = word ^ (above << 63 | word >> 1);
    PV_UNROLL
    for (int j = 0; j < 64; j++)
      plan->flips[64 * i + j] = changes >> (63 - j) & 1;
    above = word & 1;
  }
  plan->odd = (uint8_t)above;
}

#endif
