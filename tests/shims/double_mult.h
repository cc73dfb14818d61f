/* JSF-5's Jacobian formulas, table and sum. A Jacobian point is the bytes of X, Y, Z and a fourth
 * element that must not matter; any other point is as curve/point_form.h says. */
#include "papers/jsf5_mult.h"

#include "shim.h"

static void load(jacobian *r, const uint8_t *bytes) {
  fe2_from_bytes(&r->xy, bytes);
  fe2_from_bytes(&r->z, bytes + 64);
}

static void store(uint8_t *bytes, const jacobian *a) {
  fe2_to_bytes(bytes, &a->xy);
  fe2_side_to_bytes(bytes + 64, &a->z, 0);
}

SHIM void twice(uint8_t *out, const uint8_t *first) {
  jacobian a, r;
  load(&a, first);
  jacobian_double(&r, &a);
  store(out, &r);
}

SHIM void add(uint8_t *out, const uint8_t *first, const uint8_t *second) {
  jacobian a, r;
  affine b;
  load(&a, first);
  affine_from_bytes(&b, second);
  jacobian_add_vartime(&r, &a, &b);
  store(out, &r);
}

/* Writes the points of the codes -12 to 12, and returns whether Co-Z additions made them. */
SHIM uint64_t table(uint8_t *out, const uint8_t *p_bytes, const uint8_t *q_bytes) {
  affine p, q, point;
  point_table points;
  affine_from_bytes(&p, p_bytes);
  affine_from_bytes(&q, q_bytes);
  table_build_vartime(&points, &p, &q);
  for (int8_t code = -JSF5_MAX_CODE; code <= JSF5_MAX_CODE; code++, out += POINT_BYTES) {
    table_lookup_vartime(&point, &points, code);
    point_to_bytes(out, &point.xy, !point.is_infinity);
  }
  return table_mix_coz(&points, &p.xy, &q.xy);
}

/* The public call never passes infinity on to a kernel. */
SHIM void sum(uint8_t *out, const uint8_t *u, const uint8_t *p, const uint8_t *v,
              const uint8_t *q) {
  double_mult_vartime(out, u, p, v, q);
}
