/* The lane-wise field. An element is its limbs as in memory: limb first, then lane. */
#include <string.h>

#include "field/fev_invert.h"
#include "shim.h"

/* Defines a call that sets r from four operands x[0] to x[3], which lie one after another. */
#define OPERATION(name, ...)                                                                       \
  SHIM void name(uint64_t *out, const uint64_t *operands) {                                        \
    fev r, x[4];                                                                                   \
    memcpy(x, operands, sizeof x);                                                                 \
    __VA_ARGS__;                                                                                   \
    memcpy(out, &r, sizeof r);                                                                     \
  }

OPERATION(add_loose, fev_add_loose(&r, x, x + 1))
OPERATION(sub_loose, fev_sub_loose(&r, x, x + 1))
OPERATION(neg, fev_neg(&r, x))
OPERATION(add, fev_add(&r, x, x + 1))
OPERATION(sub, fev_sub(&r, x, x + 1))
OPERATION(twice_sub_both, fev_twice_sub_both(&r, x, x + 1, x + 2))
OPERATION(triple, fev_times(&r, 3, x))
OPERATION(mul, fev_mul(&r, x, x + 1))
OPERATION(sqr, fev_sqr(&r, x))
OPERATION(sqr_sub_both, fev_sqr_sub_both(&r, x, x + 1, x + 2))
OPERATION(mul_add_mul, fev_mul_add_mul(&r, x, x + 1, x + 2, x + 3))
OPERATION(mul_sub_mul, fev_mul_sub_mul(&r, x, x + 1, x + 2, x + 3))
OPERATION(invert, fev_invert(&r, x))
OPERATION(second_if_zero, vec mask; fev_is_zero(&mask, x); fev_select(&r, &mask, x + 1, x + 2))

/* This takes its words from the start of the operands. */
OPERATION(from_stored, fev_from_stored(&r, x->limb))

SHIM void from_bytes(uint64_t *out, const uint8_t *bytes) {
  fev r;
  fev_from_bytes(&r, bytes);
  memcpy(out, &r, sizeof r);
}

SHIM void to_bytes(uint8_t *bytes, const uint64_t *limbs) {
  fev a;
  memcpy(&a, limbs, sizeof a);
  fev_to_bytes(bytes, &a);
}
