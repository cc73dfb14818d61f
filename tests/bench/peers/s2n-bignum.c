/* s2n-bignum's SM2 assembly, which the crate aws-lc-sys ships. Its points are Jacobian and in
 * Montgomery form, so each row includes the conversion from and to affine bytes. */
#include <stddef.h>
#include <stdint.h>

/* Needs the two above. */
#include <s2n-bignum.h>

#include "base/bytes.h"
#include "bench.h"

BENCH_EXPORT int bench_runs_here(void) {
  return __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("adx");
}

static void load(uint64_t words[4], const uint8_t bytes[32]) {
  for (size_t i = 0; i < 4; i++)
    words[i] = load64_be(bytes + 24 - 8 * i);
}

static void store_product(uint8_t bytes[32], uint64_t a[4], uint64_t b[4]) {
  uint64_t words[4];
  bignum_montmul_sm2(words, a, b);
  bignum_demont_sm2(words, words);
  for (size_t i = 0; i < 4; i++)
    store64_be(bytes + 24 - 8 * i, words[i]);
}

/* result = k * p. */
static void multiply(uint64_t result[12], const uint8_t k[32], const uint8_t p[65]) {
  uint64_t scalar[4], point[12] = {[8] = 1};
  load(scalar, k);
  load(point, p + 1);
  load(point + 4, p + 33);
  for (size_t i = 0; i < 12; i += 4)
    bignum_tomont_sm2(point + i, point + i);
  sm2_montjscalarmul(result, scalar, point);
}

static void store_affine(uint8_t xy[64], uint64_t point[12]) {
  uint64_t inverse[4], power[4];
  bignum_montinv_sm2(inverse, point + 8);
  bignum_montsqr_sm2(power, inverse);
  store_product(xy, point, power);
  bignum_montmul_sm2(power, power, inverse);
  store_product(xy + 32, point + 4, power);
}

static void write_point(bench_data *d, uint64_t point[12]) {
  d->out[0] = 4;
  store_affine(d->out + 1, point);
  d->out_len = 65;
}

static void sm2_mult(bench_data *d) {
  uint64_t product[12];
  multiply(product, d->scalar, d->point);
  write_point(d, product);
}

/* s2n-bignum has no call for two points. Its addition is wrong for equal ones, which the random
 * scalars here do not give. */
static void sm2_double_mult(bench_data *d) {
  uint64_t first[12], second[12], sum[12];
  multiply(first, d->scalar, d->point);
  multiply(second, d->scalar2, d->point2);
  sm2_montjadd(sum, first, second);
  write_point(d, sum);
}

/* The next item writes over y. */
static size_t mult_item(const bench_data *d, size_t i, uint8_t *out) {
  uint64_t product[12];
  multiply(product, d->batch_scalars[i], d->batch_points[i]);
  store_affine(out, product);
  return 32;
}
BENCH_ONE_BY_ONE(sm2_mult_batch, mult_item)

#define ROW(op) {#op, "s2n-bignum", op}
BENCH_ROWS(ROW(sm2_mult), ROW(sm2_mult_batch), ROW(sm2_double_mult))
