/* The points that the codes of JSF-5 stand for. Spec: Weierstrass::DoubleMult. Every pair, in and
 * out, is tight, and no output may be an input. */
#ifndef PROVEC_PAPERS_JSF5_POINTS_H
#define PROVEC_PAPERS_JSF5_POINTS_H

#include "papers/coz.h"
#include "papers/jacobian_vartime.h"
#include "papers/jsf5.h"

/* Entry c is du * P + dv * Q for the column (du, dv) with the code c. Entries 2 and 10, whose codes
 * never occur, are infinity. */
typedef struct {
  affine entry[JSF5_MAX_CODE + 1];
} point_table;

/* r = 3 * (x, y). No finite point has order 2 or 3, so the addition is an ordinary one. */
PV_INLINE void jacobian_triple(jacobian *r, const fe2 *xy) {
  jacobian once, twice;
  jacobian_from_affine(&once, xy);
  jacobian_double(&twice, &once);
  jacobian_add_affine(r, &twice, xy);
}

/* The X and Y of P, 3P, Q and 3Q, and on side 0 of z the Z that they share. */
PV_NOINLINE void table_multiples(fe2 multiple[4], fe2 *z, const fe2 *p, const fe2 *q) {
  jacobian p3, q3;
  jacobian_triple(&p3, p);
  jacobian_triple(&q3, q);
  fe2_mul(z, &p3.z, &q3.z);
  jacobian_rescale(&multiple[0], p, z);
  jacobian_rescale(&multiple[1], &p3.xy, &q3.z);
  jacobian_rescale(&multiple[2], q, z);
  jacobian_rescale(&multiple[3], &q3.xy, &p3.z);
}

/* Inverts all four elements of two pairs with one inversion. Returns 0 if one of them is 0. */
PV_NOINLINE uint64_t fe2_invert_four(fe2 r[2], const fe2 a[2]) {
  fe2 halves, swapped, all, inverse, inverse_halves;
  fe2_mul(&halves, &a[0], &a[1]);
  fe2_take10(&swapped, &halves, &halves);
  fe2_mul(&all, &halves, &swapped);
  fe2_invert(&inverse, &all);
  fe2_mul(&inverse_halves, &inverse, &swapped);
  fe2_mul(&r[0], &inverse_halves, &a[1]);
  fe2_mul(&r[1], &inverse_halves, &a[0]);
  return fe2_is_zero(&all, 0) ^ 1;
}

/* The affine a + b and a - b, for points with one Z, given the inverse of Z * (X_b - X_a) on side 0
 * of `inverse`. */
PV_NOINLINE void table_sum_and_difference(affine *sum, affine *difference, const fe2 *a,
                                          const fe2 *b, const fe2 *inverse) {
  coz_state state;
  coz_pair results;
  fe2 t;
  fe2_take00(&state.points.x, a, b);
  fe2_take11(&state.points.y, a, b);
  fe2_sub(&t, b, a);
  jacobian_rescale(&state.gap, &FE2_ONE, &t);
  coz_conjugate_add(&results, &state);

  fe2_take00(&t, &results.x, &results.y);
  jacobian_rescale(&sum->xy, &t, inverse);
  fe2_take11(&t, &results.x, &results.y);
  jacobian_rescale(&difference->xy, &t, inverse);
  sum->is_infinity = difference->is_infinity = 0;
}

/* Fills the eight entries that mix P and Q, with four Co-Z additions and one inversion. Returns 0,
 * and the entries mean nothing, if Q is +-P, +-3P or +-P/3. So it does if P or Q is infinity, as
 * (0, 0) triples to a Z of 0. */
PV_NOINLINE uint64_t table_mix_coz(point_table *table, const fe2 *p, const fe2 *q) {
  fe2 multiple[4], z, zz, xp, xq, gap, sum_z[2], inverse[2], second;
  table_multiples(multiple, &z, p, q);

  fe2_take00(&zz, &z, &z);
  fe2_take00(&xp, &multiple[0], &multiple[1]);
  for (int i = 0; i < 2; i++) {
    fe2_take00(&xq, &multiple[2 + i], &multiple[2 + i]);
    fe2_sub_loose(&gap, &xp, &xq);
    fe2_mul(&sum_z[i], &zz, &gap);
  }
  uint64_t usable = fe2_invert_four(inverse, sum_z);

  for (int i = 0; i < 2; i++) {
    affine *row = &table->entry[5 + 5 * i];
    fe2_take11(&second, &inverse[i], &inverse[i]);
    table_sum_and_difference(row + 1, row - 1, &multiple[2 + i], &multiple[0], &inverse[i]);
    table_sum_and_difference(row + 2, row - 2, &multiple[2 + i], &multiple[1], &second);
  }
  return usable;
}

/* Fills the same eight entries for any points, with complete additions. */
PV_NOINLINE void table_mix_complete_vartime(point_table *table, const affine *p, const affine *q) {
  affine twice, p3, q3, negated;
  affine_add_vartime(&twice, p, p);
  affine_add_vartime(&p3, &twice, p);
  affine_add_vartime(&twice, q, q);
  affine_add_vartime(&q3, &twice, q);

  for (int j = 1; j <= 2; j++) {
    const affine *b = j == 1 ? p : &p3;
    affine_neg(&negated, b);
    for (int i = 1; i <= 2; i++) {
      const affine *a = i == 1 ? q : &q3;
      affine_add_vartime(&table->entry[5 * i + j], a, b);
      affine_add_vartime(&table->entry[5 * i - j], a, &negated);
    }
  }
}

PV_NOINLINE void table_build_vartime(point_table *table, const affine *p, const affine *q) {
  static const affine infinity = {.is_infinity = 1};
  if (!table_mix_coz(table, &p->xy, &q->xy))
    table_mix_complete_vartime(table, p, q);
  affine_copy(&table->entry[0], &infinity);
  affine_copy(&table->entry[1], p);
  affine_copy(&table->entry[2], &infinity);
  affine_copy(&table->entry[5], q);
  affine_copy(&table->entry[10], &infinity);
}

/* r = the point for a code from -12 to 12. No other code reads outside the table. */
PV_INLINE void table_lookup_vartime(affine *r, const point_table *table, int8_t code) {
  int index = code < 0 ? -code : code;
  const affine *entry = &table->entry[index <= JSF5_MAX_CODE ? index : 0];
  if (code < 0)
    affine_neg(r, entry);
  else
    affine_copy(r, entry);
}

#endif
