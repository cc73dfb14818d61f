/* The 2-way Co-Z ladder against a sequential one, on SM2.
 *
 * The sequential ladder has the same formulas and is constant-time too. Its field is the usual one
 * for a 64-bit CPU: four words in Montgomery form. Only the 255 full steps differ; the first
 * doubling and the last step are the library's. */
#include "weierstrass/sm2_constants.h"

#include "bench.h"
#include "weierstrass/ladder.h"

__extension__ typedef unsigned __int128 wide;

typedef struct {
  uint64_t word[4];
} element;

/* Written out, so that the compiler can use the shape of the words. -1/p is 1 modulo 2^64. */
static const element PRIME = {{UINT64_MAX, 0xffffffff00000000, UINT64_MAX, 0xfffffffeffffffff}};

/* a - b + 2^256 * high, plus p if that is negative. */
PV_INLINE element difference(element a, element b, uint64_t high) {
  uint64_t borrow = 0;
  PV_UNROLL
  for (int i = 0; i < 4; i++) {
    wide word = (wide)a.word[i] - b.word[i] - borrow;
    a.word[i] = (uint64_t)word;
    borrow = (uint64_t)(word >> 64) & 1;
  }
  scalar_add(a.word, PRIME.word, high - borrow);
  return a;
}

PV_INLINE element sub(element a, element b) {
  return difference(a, b, 0);
}

PV_INLINE element add(element a, element b) {
  uint64_t carry = scalar_add(a.word, b.word, UINT64_MAX);
  return difference(a, PRIME, carry);
}

/* t / 2^256 modulo p. Adding qp clears the lowest word q, and qp takes only shifts. */
PV_INLINE element reduce(const uint64_t t[8]) {
  element low = {{t[0], t[1], t[2], t[3]}};
  PV_UNROLL
  for (int i = 0; i < 4; i++) {
    uint64_t q = low.word[0];
    wide shifted = (wide)q << 32, bottom = ((wide)low.word[2] << 64 | low.word[1]),
         top = (wide)q << 64 | low.word[3];
    top += __builtin_add_overflow(bottom, q, &bottom);
    top -= __builtin_sub_overflow(bottom, shifted, &bottom);
    top -= shifted;
    low = (element){
        {(uint64_t)bottom, (uint64_t)(bottom >> 64), (uint64_t)top, (uint64_t)(top >> 64)}};
  }
  return add(low, (element){{t[4], t[5], t[6], t[7]}});
}

PV_INLINE element mul(element a, element b) {
  uint64_t t[8] = {0};
  PV_UNROLL
  for (int i = 0; i < 4; i++) {
    wide sum = 0;
    PV_UNROLL
    for (int j = 0; j < 4; j++) {
      sum = (sum >> 64) + (wide)a.word[i] * b.word[j] + t[i + j];
      t[i + j] = (uint64_t)sum;
    }
    t[i + 4] = (uint64_t)(sum >> 64);
  }
  return reduce(t);
}

/* Once mul is inlined, the compiler makes each cross product only once. */
PV_INLINE element sqr(element a) {
  return mul(a, a);
}

PV_INLINE element choose(uint64_t mask, element a, element b) {
  PV_UNROLL
  for (int i = 0; i < 4; i++)
    b.word[i] ^= mask & (a.word[i] ^ b.word[i]);
  return b;
}

/* ladder_step on X_U, X_V, Y_U, Y_V, A and T. */
static void sequential_step(element s[6], uint64_t flip) {
  uint64_t mask = mask_of_bit(flip);
  element xv = choose(mask, s[0], s[1]), t = choose(mask, s[5], sub((element){{0}}, s[5]));
  element yu = choose(mask, s[3], s[2]), yv = choose(mask, s[2], s[3]);

  element rise = sub(yv, yu), fall = add(yu, yv), c = mul(xv, s[4]), b = sub(c, t), e = mul(yu, t);
  element both = add(b, c), xs = sub(sqr(rise), both), xd = sub(sqr(fall), both);
  element ys = sub(mul(rise, sub(b, xs)), e), yd = sub(mul(fall, sub(xd, b)), e);

  element a = sqr(sub(xd, xs));
  rise = sub(yd, ys);
  s[1] = mul(xs, a);
  c = mul(xd, a);
  s[0] = sub(sub(sqr(rise), s[1]), c);
  s[3] = mul(ys, sub(c, s[1]));
  element h = sub(s[1], s[0]);
  s[2] = sub(mul(rise, h), s[3]);
  s[4] = sqr(h);
  s[5] = mul(sub(s[0], s[1]), s[4]);
}

static void sequential(bench_data *d) {
  ladder_plan plan;
  fe2 xy;
  coz_state state;
  ladder_plan_scalar(&plan, d->scalar);
  fe2_from_bytes(&xy, d->point + 1);
  coz_double(&state, &xy);

  fe2 *pairs[3] = {&state.points.x, &state.points.y, &state.gap};
  const uint64_t *r2 = CURVE_PRIME.r_squared;
  element s[6];
  for (int i = 0; i < 6; i++) {
    uint8_t bytes[32];
    fe2_side_to_bytes(bytes, pairs[i / 2], i % 2);
    words_from_bytes(s[i].word, bytes);
    s[i] = mul(s[i], (element){{r2[0], r2[1], r2[2], r2[3]}});
  }
  for (int i = 0; i < 255; i++)
    sequential_step(s, plan.flips[i]);
  for (int i = 0; i < 6; i++)
    s[i] = mul(s[i], (element){{1}});
  for (int i = 0; i < 3; i++)
    fe2_from_words(pairs[i], s[2 * i].word, s[2 * i + 1].word);

  fe2 multiple;
  ladder_finish(&multiple, &state, &xy, plan.flips[255], plan.odd);
  ladder_output(d->out, &multiple, &xy, &plan);
  d->out_len = POINT_BYTES;
}

static void two_way(bench_data *d) {
  ladder_mult(d->out, d->scalar, d->point);
  d->out_len = POINT_BYTES;
}

BENCH_ROWS({"sm2_ladder", "provec", two_way}, {"sm2_ladder", "sequential ladder", sequential})
