/* From a private key to table entries. A look-up reads every entry of its rows, and keeps one in
 * each lane under a mask. See spec/algorithms/Edwards/KeyGeneration.cry for windows and their
 * digits. */
#ifndef PROVEC_CURVE_EDWARDS_LOOKUP_H
#define PROVEC_CURVE_EDWARDS_LOOKUP_H

#include "curve/clamping.h"
#include "curve/edwards.h"
#include "generated/edwards_table.h"

enum { EDWARDS_WINDOWS = EDWARDS_QUARTERS * EDWARDS_STEPS };

/* In place of one quarter for all lanes: lane l takes quarter l mod 4. */
enum { QUARTER_OF_LANE = EDWARDS_QUARTERS };

/* The five-bit windows of the clamped key. */
PV_NOINLINE void edwards_windows(uint8_t windows[EDWARDS_WINDOWS],
                                 const uint8_t key[SCALAR_BYTES]) {
  uint64_t below = 0;
  for (int i = 0; i < SCALAR_BYTES; i++) {
    uint64_t byte = clamped_byte(key, i) & ((1u << bits_in_byte(i)) - 1);
    *windows++ = (uint8_t)((2 * byte + below) & 31);
    *windows++ = (uint8_t)(byte >> 3);
    below = byte >> 7;
  }
}

/* All ones in the lanes where a and b, both below 2^63, are equal. */
PV_INLINE vec edwards_equal(vec a, vec b) {
  return vec_mask(((a ^ b) - VEC_SPLAT(1)) >> 63);
}

/* The words of the multiple that each lane's magnitude, from 0 to 8, names. */
PV_INLINE void edwards_scan(vec words[EDWARDS_PARTS][EDWARDS_WORDS], const edwards_rows *rows,
                            int quarter, const vec *magnitude) {
  static const uint64_t half[EDWARDS_WORDS] = {UINT64_MAX - 8, UINT64_MAX, UINT64_MAX,
                                               UINT64_MAX >> 2};
  vec multiple = VEC_SPLAT(0);
  vec mask = edwards_equal(*magnitude, multiple);
  PV_UNROLL
  for (int w = 0; w < EDWARDS_WORDS; w++) { /* the neutral point is (1/2, 1/2, 0) */
    words[0][w] = words[1][w] = mask & vec_splat(half[w]);
    words[2][w] = VEC_SPLAT(0);
  }
  for (int j = 0; j < EDWARDS_MULTIPLES; j++) {
    multiple += VEC_SPLAT(1);
    mask = edwards_equal(*magnitude, multiple);
    PV_UNROLL
    for (int part = 0; part < EDWARDS_PARTS; part++) {
      PV_UNROLL
      for (int w = 0; w < EDWARDS_WORDS; w++) {
        const uint64_t *word = rows->word[j][part][w];
        words[part][w] |=
            mask & (quarter == QUARTER_OF_LANE ? vec_of(word[0], word[1], word[2], word[3])
                                               : vec_broadcast(&word[quarter]));
      }
    }
  }
}

/* The entry of each lane's window. */
PV_INLINE void edwards_lookup(edwards_entry *r, const edwards_rows *rows, int quarter,
                              const vec *windows) {
  vec negative = *windows >> 4;
  vec magnitude = (((*windows ^ vec_mask(negative)) & VEC_SPLAT(15)) + VEC_SPLAT(1)) >> 1;
  vec words[EDWARDS_PARTS][EDWARDS_WORDS];
  if (quarter == QUARTER_OF_LANE) /* takes the test out of the scan's loops */
    edwards_scan(words, rows, QUARTER_OF_LANE, &magnitude);
  else
    edwards_scan(words, rows, quarter, &magnitude);

  fe4 half_sum, half_difference, dxy, minus_dxy;
  fe4_from_words(&half_sum, words[0]);
  fe4_from_words(&half_difference, words[1]);
  fe4_select(&r->half_sum, &negative, &half_difference, &half_sum);
  fe4_select(&r->half_difference, &negative, &half_sum, &half_difference);
  fe4_from_words(&dxy, words[2]);
  fe4_sub(&minus_dxy, &FE4_SMALL(0), &dxy);
  fe4_select(&r->dxy, &negative, &minus_dxy, &dxy);
}

#endif
