/* The entries of the table that add up to k * G, found in constant time. Spec: `baseTerms` of
 * Weierstrass::FixedBase. */
#ifndef PROVEC_CURVE_BASE_TERMS_H
#define PROVEC_CURVE_BASE_TERMS_H

#include "base/secret.h"
#include "base/vec.h"
#include "field/modular.h"
#include "field/words.h"
#include "generated/base_table.h"

enum { BASE_RUNS = 4, BASE_RUN_TERMS = BASE_ROWS / BASE_RUNS, BASE_SCALARS = LANES / BASE_RUNS };
enum { BASE_GROUP = 8, BASE_GROUPS = BASE_ROW_ENTRIES / BASE_GROUP };
enum { BASE_TERM_SIGN = 8, BASE_TERM_WORDS };

/* The words of an entry, then its sign: all ones for plus, 0 for minus. */
typedef struct {
  uint64_t word[BASE_TERM_WORDS];
} base_term;

/* Window i, a number t below 64, stands for the digit 2t - 63 of weight 64^i. The digits add up to
 * whichever of the scalar and the scalar plus n is odd. */
PV_NOINLINE void base_recode(uint8_t windows[BASE_ROWS], const uint8_t scalar[32]) {
  uint64_t k[4], odd[5];
  words_from_bytes(k, scalar);
  odd[4] = words_add_masked(odd, k, PV_OF_CURVE(n).value, mask_of_bit(~k[0] & 1));
  /* The windows are those of 2^263 + (odd - 1) / 2. */
  odd[4] |= 1 << (BASE_WINDOW_BITS * BASE_ROWS - 256);
  PV_UNROLL
  for (int i = 0; i < BASE_ROWS; i++) {
    int word = (BASE_WINDOW_BITS * i + 1) / 64, shift = (BASE_WINDOW_BITS * i + 1) % 64;
    uint64_t bits = odd[word] >> shift;
    if (shift > 64 - BASE_WINDOW_BITS)
      bits |= odd[word + 1] << (64 - shift);
    windows[i] = bits & 63;
  }
}

/* The entry at `index` modulo 32. Every entry is read. The low three bits of the index pick an
 * entry in each group of eight, and the next two a group, so twelve masks serve for all. */
PV_INLINE void base_select(uint64_t xy[8], const base_row *row, uint64_t index) {
  /* If the optimiser saw these, it could tell that a mask has only two values and equal lanes. */
  volatile vec opaque_one = VEC_SPLAT(1);
  volatile vec opaque_bits =
      vec_splat(UINT64_C(1) << (index & 7) | UINT64_C(256) << (index >> 3 & 3));
  vec one = opaque_one, bits = opaque_bits, masks[BASE_GROUP + BASE_GROUPS];
  PV_UNROLL
  for (uint64_t j = 0; j < BASE_GROUP + BASE_GROUPS; j++)
    masks[j] = VEC_SPLAT(0) - (bits >> vec_splat(j) & one);
  PV_UNROLL
  for (int i = 0; i < 8; i += LANES) {
    vec found = VEC_SPLAT(0), words;
    PV_UNROLL
    for (int group = 0; group < BASE_GROUPS; group++) {
      vec in_group = VEC_SPLAT(0);
      PV_UNROLL
      for (int j = 0; j < BASE_GROUP; j++) {
        __builtin_memcpy(&words, &row->entry[BASE_GROUP * group + j][i], sizeof words);
        in_group |= words & masks[j];
      }
      found |= in_group & masks[BASE_GROUP + group];
    }
    __builtin_memcpy(xy + i, &found, sizeof found);
  }
}

/* The window's digit times the first entry of the row. */
PV_INLINE void base_lookup(base_term *term, const base_row *row, uint8_t window) {
  uint64_t positive = mask_of_bit(window >> (BASE_WINDOW_BITS - 1));
  base_select(term->word, row, window ^ ~positive);
  term->word[BASE_TERM_SIGN] = positive;
}

/* The scalars take turns at each row, which then comes into the first cache only once. */
PV_NOINLINE void base_terms(base_term terms[BASE_SCALARS * BASE_ROWS],
                            const uint8_t scalars[BASE_SCALARS * 32]) {
  uint8_t windows[BASE_SCALARS][BASE_ROWS];
  for (size_t j = 0; j < BASE_SCALARS; j++)
    base_recode(windows[j], scalars + 32 * j);
  for (size_t i = 0; i < BASE_ROWS; i++) {
    PV_UNROLL
    for (size_t j = 0; j < BASE_SCALARS; j++)
      base_lookup(&terms[BASE_ROWS * j + i], &PV_OF_CURVE(base_table)[i], windows[j][i]);
  }
}

#endif
