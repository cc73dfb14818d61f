/* u * G + v * Q from the table of G and that of Q. Nothing is secret, so a window is the index of
 * its entry. Spec: `preparedMult` of Weierstrass::KeyTable. */
#ifndef PROVEC_CURVE_PREPARED_MULT_H
#define PROVEC_CURVE_PREPARED_MULT_H

#include "curve/base_mult.h"

#if PV_LANES == 4
/* The window's digit times the first entry of the row. */
PV_INLINE void row_lookup_vartime(base_term *term, const uint64_t row[BASE_ROW_ENTRIES][8],
                                  uint8_t window) {
  uint64_t positive = -(uint64_t)(window >> (BASE_WINDOW_BITS - 1));
  memcpy(term->word, row[(window ^ ~positive) & (BASE_ROW_ENTRIES - 1)], sizeof *row);
  term->word[BASE_TERM_SIGN] = positive;
}

PV_NOINLINE void base_terms_vartime(base_term terms[BASE_ROWS], const uint8_t scalar[32]) {
  uint8_t windows[BASE_ROWS];
  base_recode(windows, scalar);
  for (int i = 0; i < BASE_ROWS; i++)
    row_lookup_vartime(&terms[i], PV_OF_CURVE(base_table)[i].entry, windows[i]);
}

PV_NOINLINE void key_terms_vartime(base_term terms[BASE_ROWS], const uint8_t scalar[32],
                                   const uint64_t rows[BASE_ROWS][BASE_ROW_ENTRIES][8]) {
  uint8_t windows[BASE_ROWS];
  base_recode(windows, scalar);
  for (int i = 0; i < BASE_ROWS; i++)
    row_lookup_vartime(&terms[i], rows[i], windows[i]);
}

/* The sum of the terms of two scalars. Three rounds join their eight runs. */
PV_NOINLINE void prepared_sum(uint8_t out[POINT_BYTES], const base_term first[BASE_ROWS],
                              const base_term second[BASE_ROWS]) {
  jacobians quarters[2], halves, products, sum;
  base_sum_runs(&quarters[0], first);
  base_sum_runs(&quarters[1], second);
  base_add_neighbours(&halves, &quarters[0], &quarters[1]);
  base_add_neighbours(&products, &halves, &halves);
  base_add_neighbours(&sum, &products, &products);
  jacobians_first_to_bytes(out, &sum);
}

PV_INLINE void prepared_mult_vartime(uint8_t out[POINT_BYTES], const uint8_t u[32],
                                     const uint8_t v[32],
                                     const uint64_t rows[BASE_ROWS][BASE_ROW_ENTRIES][8]) {
  base_term of_g[BASE_ROWS], of_key[BASE_ROWS];
  base_terms_vartime(of_g, u);
  key_terms_vartime(of_key, v, rows);
  prepared_sum(out, of_g, of_key);
}
#endif

#endif
