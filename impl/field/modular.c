/* Comparison, addition and multiplication modulo m. */
#include "field/modular.h"

#include "base/secret.h"
#include "field/words.h"

static const uint64_t zero_words[4] = {0};

/* out = a - b, plus m if that is negative. b is at most m. */
PV_INLINE void residue_sub(uint64_t out[4], const uint64_t a[4], const uint64_t b[4],
                           const pv_modulus *m) {
  uint64_t difference[4];
  uint64_t negative = words_sub(difference, a, b);
  words_add_masked(out, difference, m->value, mask_of_bit(negative));
}

/* out = a - m, or a if that is negative. */
PV_INLINE void residue_trim(uint64_t out[4], const uint64_t a[4], const pv_modulus *m) {
  uint64_t difference[4];
  uint64_t negative = mask_of_bit(words_sub(difference, a, m->value));
  PV_UNROLL
  for (int i = 0; i < 4; i++)
    out[i] = difference[i] ^ (negative & (a[i] ^ difference[i]));
}

/* out = bytes modulo m. One subtraction is enough if 2m > 2^256, and two always are. */
static void residue_load(uint64_t out[4], const uint8_t bytes[32], const pv_modulus *m) {
  uint64_t number[4], smaller[4];
  words_from_bytes(number, bytes);
  if (m->value[3] >> 63) {
    residue_trim(out, number, m);
  } else {
    residue_trim(smaller, number, m);
    residue_trim(out, smaller, m);
  }
}

/* out = a * b / 2^256 modulo m, for a and b below m: Montgomery's method. The multiple of m that
 * has the same low half as the product is subtracted from it, which leaves only the high halves. */
static void residue_montgomery(uint64_t out[4], const uint64_t a[4], const uint64_t b[4],
                               const pv_modulus *m) {
  uint64_t low[4], high[4], factor[4], multiple_high[4], unused[4];
  words_mul(low, high, a, b);
  words_mul(factor, unused, low, m->inverse);
  words_mul(unused, multiple_high, factor, m->value);
  residue_sub(out, high, multiple_high, m);
}

uint64_t pv_mod_is_reduced(const uint8_t a[32], const pv_modulus *m) {
  uint64_t number[4], difference[4];
  words_from_bytes(number, a);
  return words_sub(difference, number, m->value);
}

uint64_t pv_mod_in_range(const uint8_t a[32], const pv_modulus *m) {
  return pv_mod_is_reduced(a, m) & (bytes_are_zero(a, 32) ^ 1);
}

uint64_t pv_mod_is_zero(const uint8_t a[32], const pv_modulus *m) {
  uint64_t x[4];
  residue_load(x, a, m);
  return word_is_zero(x[0] | x[1] | x[2] | x[3]);
}

void pv_mod_reduce(uint8_t out[32], const uint8_t a[32], const pv_modulus *m) {
  uint64_t x[4];
  residue_load(x, a, m);
  words_to_bytes(out, x);
}

void pv_mod_add(uint8_t out[32], const uint8_t a[32], const uint8_t b[32], const pv_modulus *m) {
  uint64_t x[4], y[4], negated[4], sum[4];
  residue_load(x, a, m);
  residue_load(y, b, m);
  residue_sub(negated, zero_words, y, m);
  residue_sub(sum, x, negated, m);
  words_to_bytes(out, sum);
}

void pv_mod_sub(uint8_t out[32], const uint8_t a[32], const uint8_t b[32], const pv_modulus *m) {
  uint64_t x[4], y[4], difference[4];
  residue_load(x, a, m);
  residue_load(y, b, m);
  residue_sub(difference, x, y, m);
  words_to_bytes(out, difference);
}

void pv_mod_mul(uint8_t out[32], const uint8_t a[32], const uint8_t b[32], const pv_modulus *m) {
  uint64_t x[4], y[4], scaled[4], product[4];
  residue_load(x, a, m);
  residue_load(y, b, m);
  residue_montgomery(scaled, y, m->r_squared, m);
  residue_montgomery(product, x, scaled, m);
  words_to_bytes(out, product);
}
