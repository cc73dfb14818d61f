/* A column of a scalar product: a sum of products of 64-bit limbs, in 128 bits. */
#ifndef PROVEC_FIELD_COLUMN_H
#define PROVEC_FIELD_COLUMN_H

#include "field/words.h"

PV_INLINE void column_add(double_word *column, uint64_t a, uint64_t b) {
  *column += (double_word)a * b;
}

/* Adds *carry to the column, gives its low `bits` as a limb, and leaves the rest, which must fit a
 * word, in *carry. The carry comes last, so that the products need not wait for it. */
PV_INLINE uint64_t column_finish(const double_word *column, uint64_t *carry, int bits) {
  double_word sum = *column + *carry;
  *carry = (uint64_t)(sum >> bits);
  return (uint64_t)sum & ((UINT64_C(1) << bits) - 1);
}

#endif
