/* u * P + v * Q for public inputs, by JSF-5. Spec: Weierstrass::DoubleMult. */
#ifndef PROVEC_PAPERS_JSF5_MULT_H
#define PROVEC_PAPERS_JSF5_MULT_H

#include "papers/fe2_bytes.h"
#include "papers/jsf5_points.h"

/* The columns below the top one are taken in 16 blocks of 16. */
enum { DOUBLE_MULT_BLOCK = 16 };

/* r = 2a + the point for a code. */
PV_INLINE void double_mult_column_vartime(jacobian *r, const jacobian *a, const point_table *table,
                                          int8_t code) {
  if (code == 0) {
    jacobian_double(r, a);
    return;
  }
  jacobian twice;
  affine point;
  table_lookup_vartime(&point, table, code);
  jacobian_double(&twice, a);
  jacobian_add_vartime(r, &twice, &point);
}

/* Takes `sum` through the columns of one block, from the last down. */
PV_INLINE void double_mult_block_vartime(jacobian *sum, const point_table *table,
                                         const int8_t codes[DOUBLE_MULT_BLOCK]) {
  for (int i = DOUBLE_MULT_BLOCK - 1; i > 0; i -= 2) {
    jacobian between;
    double_mult_column_vartime(&between, sum, table, codes[i]);
    double_mult_column_vartime(sum, &between, table, codes[i - 1]);
  }
}

/* sum = the sum of 2^i * the point for codes[i]. */
PV_NOINLINE void double_mult_columns_vartime(jacobian *sum, const point_table *table,
                                             const int8_t codes[JSF5_COLUMNS]) {
  affine top;
  table_lookup_vartime(&top, table, codes[JSF5_COLUMNS - 1]);
  jacobian_from_point_vartime(sum, &top);
  for (int i = JSF5_COLUMNS - 1 - DOUBLE_MULT_BLOCK; i >= 0; i -= DOUBLE_MULT_BLOCK)
    double_mult_block_vartime(sum, table, codes + i);
}

PV_INLINE void affine_from_bytes(affine *r, const uint8_t bytes[65]) {
  fe2_from_bytes(&r->xy, bytes + 1);
  r->is_infinity = bytes[0] == 0;
}

/* out = u * p + v * q, for the scalars that `codes` stand for. */
PV_INLINE void double_mult_recoded_vartime(uint8_t out[65], const int8_t codes[JSF5_COLUMNS],
                                           const uint8_t p[65], const uint8_t q[65]) {
  affine p_point, q_point, result;
  point_table table;
  jacobian sum;
  affine_from_bytes(&p_point, p);
  affine_from_bytes(&q_point, q);
  table_build_vartime(&table, &p_point, &q_point);
  double_mult_columns_vartime(&sum, &table, codes);
  jacobian_to_point(&result, &sum);
  point_to_bytes(out, &result.xy, !result.is_infinity);
}

/* out = u * p + v * q, for any scalars and any points of the curve, in the form of point_form.h. */
PV_NOINLINE void double_mult_vartime(uint8_t out[65], const uint8_t u[32], const uint8_t p[65],
                                     const uint8_t v[32], const uint8_t q[65]) {
  int8_t codes[JSF5_COLUMNS];
  pv_jsf5_recode_vartime(codes, u, v);
  double_mult_recoded_vartime(out, codes, p, q);
}

#endif
