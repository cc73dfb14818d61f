/* What the two kernels of Hamburg's ladder share: its start and its end, one operation a lane.
 * Names are those of spec/algorithms/Weierstrass/Hamburg.cry. */
#ifndef PROVEC_CURVE_HAMBURG_H
#define PROVEC_CURVE_HAMBURG_H

#include <string.h>

#include "curve/jacobians.h"
#include "curve/ladder_scalar.h"
#include "curve/point_form.h"
#include "field/fev_bytes.h"

/* The 256 steps run in groups, which keeps each proof short. */
enum { HAMBURG_GROUP = 16, HAMBURG_GROUPS = 256 / HAMBURG_GROUP };

/* Every element is tight. */
typedef struct {
  fev x, y, d, m;
} hamburg_state;

/* Each byte is 0 or 1, as in ladder_plan. */
typedef struct {
  uint8_t odd[LANES], finite[LANES], unit[LANES], negated[LANES];
} hamburg_ending;

/* *mask is all ones in each lane whose byte is odd, and 0 in the others. */
PV_INLINE void mask_of_bytes(vec *mask, const uint8_t bits[LANES]) {
  uint64_t words[LANES];
  PV_UNROLL
  for (int lane = 0; lane < LANES; lane++)
    words[lane] = bits[lane];
  *mask = -(vec_load(words) & VEC_SPLAT(1));
}

/* r = a in each lane whose byte is odd, and b in the others. */
PV_INLINE void fev_choose(fev *r, const uint8_t bits[LANES], const fev *a, const fev *b) {
  vec mask;
  mask_of_bytes(&mask, bits);
  fev_select(r, &mask, a, b);
}

PV_INLINE void hamburg_set_ending(hamburg_ending *ending, int lane, const ladder_plan *plan) {
  ending->odd[lane] = plan->odd;
  ending->finite[lane] = plan->finite;
  ending->unit[lane] = plan->unit;
  ending->negated[lane] = plan->negated;
}

/* Reads points that lie `stride` bytes apart. With a stride of 0, every lane gets the same. */
PV_NOINLINE void hamburg_load(affines *p, const uint8_t *points, size_t stride) {
  uint8_t x[LANES * 32], y[LANES * 32];
  for (size_t lane = 0; lane < LANES; lane++) {
    memcpy(x + 32 * lane, points + stride * lane + 1, 32);
    memcpy(y + 32 * lane, points + stride * lane + 33, 32);
  }
  fev_from_bytes(&p->x, x);
  fev_from_bytes(&p->y, y);
}

PV_NOINLINE void hamburg_start(hamburg_state *s, const affines *p) {
  fev a, b, zz, w;
  fev_add_loose(&a, &p->y, &p->y);
  fev_sqr(&zz, &a);
  fev_sqr(&a, &p->x);
  fev_sub(&b, &a, &FEV_ONE);
  fev_times(&w, 3, &b);
  fev_mul(&a, &p->x, &zz);
  fev_times(&b, 3, &a);
  fev_sqr(&a, &w);
  fev_copy(&s->x, &FEV_ZERO);
  fev_sqr(&s->y, &zz);
  fev_sub(&s->d, &a, &b);
  fev_add(&s->m, &w, &w);
}

/* What x and y would be for the state's other point. Both are loose. */
PV_INLINE void hamburg_other(fev *x, fev *y, const hamburg_state *s) {
  fev rise;
  fev_mul(&rise, &s->m, &s->d);
  fev_add_loose(x, &s->x, &s->d);
  fev_add_loose(y, &s->y, &rise);
}

/* w = 12 y Z^3 and z4 = 144 Z^4. */
PV_NOINLINE void hamburg_powers(fev *w, fev *z4, const hamburg_state *s) {
  fev xr, n, a, b, c;
  fev_mul(&a, &s->m, &s->x);
  fev_sub(&b, &s->y, &a);
  fev_times(w, 6, &b);

  fev_add_loose(&xr, &s->x, &s->d);
  fev_sqr(&a, &s->m);
  fev_add(&b, &s->x, &xr);
  fev_times(&c, 4, &b);
  fev_sub(&n, &a, &c);

  fev_times(&a, 3, &s->x);
  fev_times(&b, 4, &a);
  fev_mul_add_mul(&a, &xr, &b, &s->m, w);
  fev_times(&b, 4, &a);
  fev_sqr(&a, &n);
  fev_sub(z4, &a, &b);
}

PV_NOINLINE void hamburg_recover(jacobians *r, const affines *p, const hamburg_state *s,
                                 const uint8_t first[LANES]) {
  fev x, y, z4, ww, a, b;
  hamburg_other(&a, &b, s);
  fev_choose(&x, first, &s->x, &a);
  fev_choose(&y, first, &s->y, &b);
  hamburg_powers(&r->z, &z4, s);
  fev_sqr(&ww, &r->z);

  fev_sqr(&a, &p->y);
  fev_mul(&b, &a, &x);
  fev_mul_add_mul(&r->x, &p->x, &ww, &b, &z4);
  fev_mul(&a, &p->y, &y);
  fev_times(&b, 6, &a);
  fev_mul(&r->y, &b, &ww);
}

/* r = the ladder's result, or what the plan puts in its place. */
PV_NOINLINE void hamburg_finish(jacobians *r, const affines *p, const hamburg_state *s,
                                const hamburg_ending *ending) {
  jacobians a;
  fev y, minus_y, z;
  hamburg_recover(&a, p, s, ending->odd);
  fev_choose(&r->x, ending->unit, &p->x, &a.x);
  fev_choose(&y, ending->unit, &p->y, &a.y);
  fev_choose(&z, ending->unit, &FEV_ONE, &a.z);
  fev_neg(&minus_y, &y);
  fev_choose(&r->y, ending->negated, &minus_y, &y);
  fev_choose(&r->z, ending->finite, &z, &FEV_ZERO);
}

#endif
