/* Multiplication of G from a table, in constant time. Spec: Weierstrass::FixedBase.
 *
 * A scalar's terms fall into four runs, and each run is summed in a lane of its own. Two rounds
 * then add neighbouring lanes. A batch fills those rounds with the sums of several scalars. */
#ifndef PROVEC_CURVE_BASE_MULT_H
#define PROVEC_CURVE_BASE_MULT_H

#include "curve/base_terms.h"
#include "curve/jacobians_bytes.h"

/* Lane i of the words = term `index` of run i. */
PV_INLINE void base_gather(vec words[BASE_TERM_WORDS], const base_term *terms, int index) {
  uint64_t signs[LANES];
  PV_UNROLL
  for (int lane = 0; lane < LANES; lane++) {
    const base_term *term = &terms[lane * BASE_RUN_TERMS + index];
    signs[lane] = term->word[BASE_TERM_SIGN];
    PV_UNROLL
    for (int j = 0; j < BASE_TERM_SIGN; j += LANES)
      memcpy(&words[j + lane], &term->word[j], sizeof *words);
  }
  PV_UNROLL
  for (int j = 0; j < BASE_TERM_SIGN; j += LANES)
    vec_transpose(words + j);
  words[BASE_TERM_SIGN] = vec_load(signs);
}

/* The point that each lane's term stands for. */
PV_INLINE void base_point(affines *r, const vec words[BASE_TERM_WORDS]) {
  fev y, negated;
  fev_from_stored(&r->x, words);
  fev_from_stored(&y, words + 4);
  fev_neg(&negated, &y);
  fev_select(&r->y, &words[BASE_TERM_SIGN], &y, &negated);
}

PV_NOINLINE void base_load(affines *r, const base_term terms[LANES * BASE_RUN_TERMS], int index) {
  vec words[BASE_TERM_WORDS];
  base_gather(words, terms, index);
  base_point(r, words);
}

/* Lane i of r = the sum of run i. */
PV_NOINLINE void base_sum_runs(jacobians *r, const base_term terms[LANES * BASE_RUN_TERMS]) {
  affines point;
  jacobians other;
  base_load(&point, terms, 0);
  fev_copy(&r->x, &point.x);
  fev_copy(&r->y, &point.y);
  fev_copy(&r->z, &FEV_ONE);
  for (int i = 1; i < BASE_RUN_TERMS; i += 2) {
    base_load(&point, terms, i);
    jacobians_add_affine(&other, r, &point);
    base_load(&point, terms, i + 1);
    jacobians_add_affine(r, &other, &point);
  }
}

/* The four sums of each scalar, side by side. */
PV_NOINLINE void base_quarters(jacobians *r, const uint8_t scalars[BASE_SCALARS * 32]) {
  base_term terms[BASE_SCALARS * BASE_ROWS];
  base_terms(terms, scalars);
  base_sum_runs(r, terms);
}

/* Every other lane of a and then of b, starting from `first`. */
PV_INLINE void fev_alternate(fev *r, const fev *a, const fev *b, int first) {
  PV_UNROLL
  for (int i = 0; i < FEV_LIMBS; i++)
    r->limb[i] = vec_alternate(a->limb[i], b->limb[i], first);
}

/* r = (a0 + a1, a2 + a3, ..., b0 + b1, b2 + b3, ...). */
PV_NOINLINE void base_add_neighbours(jacobians *r, const jacobians *a, const jacobians *b) {
  jacobians sides[2];
  PV_UNROLL
  for (int i = 0; i < 2; i++) {
    fev_alternate(&sides[i].x, &a->x, &b->x, i);
    fev_alternate(&sides[i].y, &a->y, &b->y, i);
    fev_alternate(&sides[i].z, &a->z, &b->z, i);
  }
  jacobians_add(r, &sides[0], &sides[1]);
}

/* Lane i of r = scalar i times G. */
PV_NOINLINE void base_jacobians(jacobians *r, const uint8_t scalars[LANES * 32]) {
  jacobians quarters[2], halves[2];
  for (size_t i = 0; i < 2; i++) {
    for (size_t j = 0; j < 2; j++)
      base_quarters(&quarters[j], scalars + (2 * i + j) * BASE_SCALARS * 32);
    base_add_neighbours(&halves[i], &quarters[0], &quarters[1]);
  }
  base_add_neighbours(r, &halves[0], &halves[1]);
}

PV_NOINLINE void base_mult_batch(uint8_t out[LANES * POINT_BYTES],
                                 const uint8_t scalars[LANES * 32]) {
  jacobians products;
  base_jacobians(&products, scalars);
  jacobians_to_bytes(out, &products);
}

#if PV_LANES == 4
/* Lane 0 of r = scalar * G. */
PV_NOINLINE void base_jacobian(jacobians *r, const uint8_t scalar[32]) {
  jacobians quarters, halves;
  base_quarters(&quarters, scalar);
  base_add_neighbours(&halves, &quarters, &quarters);
  base_add_neighbours(r, &halves, &halves);
}

PV_NOINLINE void base_mult(uint8_t out[POINT_BYTES], const uint8_t scalar[32]) {
  jacobians product;
  base_jacobian(&product, scalar);
  jacobians_first_to_bytes(out, &product);
}
#endif

#endif
