/* u * P + v * Q by interleaved width-5 NAF, on the same field, point formulas and inversion as
 * JSF-5. Like it, this makes its tables affine with one inversion. It is a template over PV_CURVE.
 */
#include "bench.h"
#include "papers/jsf5_mult.h"

enum { NAF_DIGITS = 257, ODD_MULTIPLES = 8 };

/* The five bits from `position` up, of a big-endian scalar. */
static int bits_at(const uint8_t scalar[32], int position) {
  int byte = 31 - position / 8;
  int pair = (byte >= 0 ? scalar[byte] : 0) | (byte >= 1 ? scalar[byte - 1] << 8 : 0);
  return pair >> position % 8 & 31;
}

/* Writes the digits that are not zero. */
static void naf5_recode(int8_t digits[NAF_DIGITS], const uint8_t scalar[32]) {
  for (int i = 0, carry = 0; i < NAF_DIGITS;) {
    int window = bits_at(scalar, i) + carry;
    if (window % 2 == 0) {
      i += __builtin_ctz((unsigned)window | 32);
      continue;
    }
    carry = window >> 4;
    digits[i] = (int8_t)(window - 32 * carry);
    i += 5;
  }
}

/* P, 3P, ..., 15P. An addition does not depend on the curve's coefficients, so 2P counts as affine
 * once P has its Z, which is multiplied back in at the end. */
static void odd_multiples(jacobian multiple[ODD_MULTIPLES], fe2 *common_z, const fe2 *xy) {
  jacobian twice;
  jacobian_from_affine(&multiple[0], xy);
  jacobian_double(&twice, &multiple[0]);
  jacobian_rescale(&multiple[0].xy, xy, &twice.z);
  for (int i = 1; i < ODD_MULTIPLES; i++)
    jacobian_add_affine(&multiple[i], &multiple[i - 1], &twice.xy);
  fe2_copy(common_z, &twice.z);
}

/* Both tables. The Z of P's multiples go through Montgomery's trick on side 0, and Q's on side 1.
 */
static void naf5_tables(affine table[2][ODD_MULTIPLES], const affine point[2]) {
  jacobian multiple[2][ODD_MULTIPLES];
  fe2 common[2], z[ODD_MULTIPLES], below[ODD_MULTIPLES + 1], t, u, inverse;
  for (int s = 0; s < 2; s++)
    odd_multiples(multiple[s], &common[s], &point[s].xy);

  fe2_copy(&below[1], &FE2_ONE);
  for (int i = 1; i < ODD_MULTIPLES; i++) {
    fe2_take00(&z[i], &multiple[0][i].z, &multiple[1][i].z);
    fe2_mul(&below[i + 1], &below[i], &z[i]);
  }
  fe2_take00(&t, &common[0], &common[1]);
  fe2_mul(&u, &below[ODD_MULTIPLES], &t);
  fe2_take10(&z[0], &u, &u);
  fe2_mul(&t, &u, &z[0]);
  fe2_invert(&u, &t);
  fe2_mul(&inverse, &u, &z[0]);

  for (int i = ODD_MULTIPLES - 1; i > 0; i--) {
    fe2_mul(&t, &inverse, &below[i]);
    fe2_take11(&u, &t, &t);
    jacobian_rescale(&table[0][i].xy, &multiple[0][i].xy, &t);
    jacobian_rescale(&table[1][i].xy, &multiple[1][i].xy, &u);
    table[0][i].is_infinity = table[1][i].is_infinity = 0;
    fe2_mul(&t, &inverse, &z[i]);
    fe2_copy(&inverse, &t);
  }
  for (int s = 0; s < 2; s++)
    affine_copy(&table[s][0], &point[s]);
}

static void by_naf5(bench_data *d) {
  int8_t digits[2][NAF_DIGITS] = {{0}};
  affine point[2], table[2][ODD_MULTIPLES], negated;
  naf5_recode(digits[0], d->scalar);
  naf5_recode(digits[1], d->scalar2);
  affine_from_bytes(&point[0], d->point);
  affine_from_bytes(&point[1], d->point2);
  naf5_tables(table, point);

  jacobian sum[2] = {{FE2_ZERO, FE2_ZERO}};
  int now = 0;
  for (int i = NAF_DIGITS - 1; i >= 0; i--) {
    jacobian_double(&sum[!now], &sum[now]);
    now = !now;
    for (int s = 0; s < 2; s++) {
      int digit = digits[s][i];
      if (digit == 0)
        continue;
      if (digit < 0)
        affine_neg(&negated, &table[s][-digit / 2]);
      jacobian_add_vartime(&sum[!now], &sum[now], digit < 0 ? &negated : &table[s][digit / 2]);
      now = !now;
    }
  }
  jacobian_to_point(&point[0], &sum[now]);
  point_to_bytes(d->out, &point[0].xy, point[0].is_infinity ^ 1);
  d->out_len = POINT_BYTES;
}

static void by_jsf5(bench_data *d) {
  double_mult_vartime(d->out, d->scalar, d->point, d->scalar2, d->point2);
  d->out_len = POINT_BYTES;
}
