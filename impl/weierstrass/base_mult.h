/* Multiplication of G from a table, in constant time. Spec: Weierstrass::FixedBase. Include a
 * curve's constants first. */
#ifndef PROVEC_WEIERSTRASS_BASE_MULT_H
#define PROVEC_WEIERSTRASS_BASE_MULT_H

#include "modular/words.h"
#include "weierstrass/base_table.h"
#include "weierstrass/jacobian.h"
#include "weierstrass/point_bytes.h"

#define BASE_TABLE PV_JOIN(CURVE_KERNELS, base_table)

/* Window i, a number t below 64, stands for the digit 2t - 63 of weight 64^i. The digits add up to
 * whichever of the scalar and the scalar plus n is odd. */
PV_INLINE void base_recode(uint8_t windows[BASE_ROWS], const uint8_t scalar[32]) {
  uint64_t k[4], odd[5];
  words_from_bytes(k, scalar);
  odd[4] = words_add_masked(odd, k, CURVE_ORDER.value, mask_of_bit(~k[0] & 1));
  /* The windows are those of 2^257 + (odd - 1) / 2. */
  odd[4] |= 4;
  for (int i = 0; i < BASE_ROWS; i++) {
    int word = (BASE_WINDOW_BITS * i + 1) / 64, shift = (BASE_WINDOW_BITS * i + 1) % 64;
    uint64_t bits = odd[word] >> shift;
    if (shift > 64 - BASE_WINDOW_BITS)
      bits |= odd[word + 1] << (64 - shift);
    windows[i] = bits & 63;
  }
}

/* x and y of the entry at `index` modulo 32. Every entry is read. */
PV_INLINE void base_select(uint64_t x[4], uint64_t y[4], const base_row *row, uint64_t index) {
  /* A 1 that the optimiser cannot see, so that it cannot tell that `mask` has only two values. */
  uint64_t opaque_one = 0 - mask_of_bit(1), one_hot = UINT64_C(1) << (index % BASE_ROW_ENTRIES);
  vec one = vec_splat(opaque_one), wanted = vec_splat(one_hot);
  vec found_x = VEC_SPLAT(0), found_y = VEC_SPLAT(0);
  for (int j = 0; j < BASE_ROW_ENTRIES; j++) {
    vec mask = VEC_SPLAT(0) - (wanted & one);
    found_x |= row->entry[j][0] & mask;
    found_y |= row->entry[j][1] & mask;
    wanted >>= VEC_SPLAT(1);
  }
  PV_UNROLL
  for (int i = 0; i < 4; i++) {
    x[i] = found_x[i];
    y[i] = found_y[i];
  }
}

/* xy = the window's digit times the first entry of the row. */
PV_NOINLINE void base_lookup(fe2 *xy, const base_row *row, uint8_t window) {
  uint64_t x[4], y[4], positive = window >> (BASE_WINDOW_BITS - 1);
  fe2 entry, negated, opposite;
  base_select(x, y, row, window ^ ~mask_of_bit(positive));
  fe2_from_words(&entry, x, y);
  fe2_neg(&negated, &entry);
  fe2_take01(&opposite, &entry, &negated);
  fe2_select(xy, positive, &entry, &opposite);
}

/* r = a + xy, for a finite a, which may be xy or its negative. */
PV_INLINE void base_add_last(jacobian *r, const jacobian *a, const fe2 *xy) {
  jacobian sum, twice;
  jacobian_add_affine(&sum, a, xy);
  jacobian_double(&twice, a);
  uint64_t same = fe2_is_zero(&sum.z, 0) & fe2_is_zero(&sum.xy, 0);
  fe2_select(&r->xy, same, &twice.xy, &sum.xy);
  fe2_select(&r->z, same, &twice.z, &sum.z);
}

/* Adds the point for a window to `sum`, which must not be that point or infinity. */
PV_INLINE void base_add_window(jacobian *sum, const base_row *row, uint8_t window) {
  jacobian before;
  fe2 xy;
  base_lookup(&xy, row, window);
  jacobian_copy(&before, sum);
  jacobian_add_affine(sum, &before, &xy);
}

/* r = the sum of the points for all windows. Until the last one, the sum of the digits is odd and
 * smaller than the next digit's weight, which is at most 2^252, so no addition is exceptional. */
PV_INLINE void base_sum(jacobian *r, const base_row table[BASE_ROWS],
                        const uint8_t windows[BASE_ROWS]) {
  jacobian sum;
  fe2 xy;
  base_lookup(&xy, &table[0], windows[0]);
  jacobian_from_affine(&sum, &xy);
  for (int i = 1; i < BASE_ROWS - 1; i++)
    base_add_window(&sum, &table[i], windows[i]);
  base_lookup(&xy, &table[BASE_ROWS - 1], windows[BASE_ROWS - 1]);
  base_add_last(r, &sum, &xy);
}

/* out = scalar * G, for any scalar, in the form of curve.h. */
PV_NOINLINE void base_mult(uint8_t out[65], const uint8_t scalar[32]) {
  uint8_t windows[BASE_ROWS];
  jacobian sum;
  fe2 xy;
  base_recode(windows, scalar);
  base_sum(&sum, BASE_TABLE, windows);
  jacobian_to_affine(&xy, &sum);
  point_to_bytes(out, &xy, fe2_is_zero(&sum.z, 0) ^ 1);
}

#endif
