/* The 2-way Co-Z ladder against a sequential one, on SM2.
 *
 * The sequential ladder has the same formulas and is constant-time too. Its field is the usual one
 * for a 64-bit CPU: four words in Montgomery form. Only the 255 full steps differ; the first
 * doubling and the last step are the library's. */
#define PV_CURVE sm2

#include <immintrin.h>
#include <string.h>

#include "bench.h"
#include "papers/coz_ladder.h"

/* GCC otherwise copies these words through vectors, which halves the sequential ladder's speed. */
#ifndef __clang__
#pragma GCC optimize("no-tree-vectorize")
#endif
#define SEQUENTIAL static inline __attribute__((always_inline, target("bmi2")))

__extension__ typedef unsigned __int128 wide;
typedef unsigned long long word;

typedef struct {
  word w[4];
} element;

/* Written out, so that the compiler can use the shape of the words. -1/p is 1 modulo 2^64. */
static const element PRIME = {{UINT64_MAX, 0xffffffff00000000, UINT64_MAX, 0xfffffffeffffffff}};

/* a += b and a -= b, on four words. Each gives its carry. */
SEQUENTIAL word add_words(word *a, const word *b) {
  unsigned char carry = 0;
  PV_UNROLL
  for (int i = 0; i < 4; i++)
    carry = _addcarry_u64(carry, a[i], b[i], &a[i]);
  return carry;
}

SEQUENTIAL word sub_words(word *a, const word *b) {
  unsigned char borrow = 0;
  PV_UNROLL
  for (int i = 0; i < 4; i++)
    borrow = _subborrow_u64(borrow, a[i], b[i], &a[i]);
  return borrow;
}

/* a - b + 2^256 * high, plus p if that is negative. */
SEQUENTIAL element difference(element a, element b, word high) {
  word mask = high - sub_words(a.w, b.w);
  add_words(a.w, (word[]){mask, mask & PRIME.w[1], mask, mask & PRIME.w[3]});
  return a;
}

SEQUENTIAL element sub(element a, element b) {
  return difference(a, b, 0);
}

SEQUENTIAL element add(element a, element b) {
  word carry = add_words(a.w, b.w);
  return difference(a, PRIME, carry);
}

/* t / 2^256 modulo p. Adding qp clears the lowest word q, and qp takes only shifts. */
SEQUENTIAL element reduce(const word t[8]) {
  element low = {{t[0], t[1], t[2], t[3]}};
  PV_UNROLL
  for (int i = 0; i < 4; i++) {
    word q = low.w[0];
    low = (element){{low.w[1], low.w[2], low.w[3], q}};
    add_words(low.w, (word[]){q, 0, 0, 0});
    sub_words(low.w, (word[]){q << 32, q >> 32, q << 32, q >> 32});
  }
  return add(low, (element){{t[4], t[5], t[6], t[7]}});
}

SEQUENTIAL element mul(element a, element b) {
  word t[8] = {0};
  PV_UNROLL
  for (int i = 0; i < 4; i++) {
    word low[4], high[4];
    PV_UNROLL
    for (int j = 0; j < 4; j++) {
      wide product = (wide)a.w[i] * b.w[j];
      low[j] = (word)product;
      high[j] = (word)(product >> 64);
    }
    t[i + 4] = add_words(&t[i], low);
    add_words(&t[i + 1], high);
  }
  return reduce(t);
}

/* Once mul is inlined, the compiler makes each cross product only once. */
SEQUENTIAL element sqr(element a) {
  return mul(a, a);
}

SEQUENTIAL element choose(word mask, element a, element b) {
  PV_UNROLL
  for (int i = 0; i < 4; i++)
    b.w[i] ^= mask & (a.w[i] ^ b.w[i]);
  return b;
}

/* ladder_step on X_U, X_V, Y_U, Y_V, A and T. */
__attribute__((target("bmi2"))) static void sequential_step(element s[6], uint64_t flip) {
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

__attribute__((target("bmi2"))) static void sequential(bench_data *d) {
  ladder_plan plan;
  fe2 xy;
  coz_state state;
  ladder_plan_scalar(&plan, d->scalar);
  fe2_from_bytes(&xy, d->point + 1);
  coz_double(&state, &xy);

  fe2 *pairs[3] = {&state.points.x, &state.points.y, &state.gap};
  const uint64_t *r2 = pv_sm2_p.r_squared;
  element s[6];
  for (int i = 0; i < 6; i++) {
    uint8_t bytes[32];
    fe2_side_to_bytes(bytes, pairs[i / 2], i % 2);
    uint64_t w[4];
    words_from_bytes(w, bytes);
    s[i] = mul((element){{w[0], w[1], w[2], w[3]}}, (element){{r2[0], r2[1], r2[2], r2[3]}});
  }
  for (int i = 0; i < 255; i++)
    sequential_step(s, plan.flips[i]);
  uint64_t plain[6][4];
  for (int i = 0; i < 6; i++)
    memcpy(plain[i], mul(s[i], (element){{1}}).w, sizeof plain[i]);
  for (int i = 0; i < 3; i++)
    fe2_from_words(pairs[i], plain[2 * i], plain[2 * i + 1]);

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
