/* Table-driven, segmented JSF-5 against the rule as it is stated: with branches, on whole scalars.
 */
#include "base/bytes.h"
#include "bench.h"
#include "papers/jsf5.h"

enum { WORDS = 4 };

/* x = (x - digit) / 2. The shift comes first, so the carry stays within 256 bits. */
static void take_digit(uint64_t x[WORDS], int digit) {
  int64_t carry = ((int64_t)(x[0] & 1) - digit) / 2;
  PV_UNROLL
  for (int i = 0; i < WORDS; i++) {
    uint64_t half = x[i] >> 1 | (i + 1 < WORDS ? x[i + 1] << 63 : 0);
    x[i] = half + (uint64_t)carry;
    carry = (x[i] < half) - (carry < 0);
  }
}

static int rank(int digit) {
  return digit == 3 ? 2 : digit == -3 ? -2 : digit;
}

static void branching(bench_data *d) {
  uint64_t u[WORDS], v[WORDS];
  for (int i = 0; i < WORDS; i++) {
    u[i] = load64_be(d->scalar + 24 - 8 * i);
    v[i] = load64_be(d->scalar2 + 24 - 8 * i);
  }
  for (int i = 0; i < JSF5_COLUMNS; i++) {
    int du = (int)(u[0] & 1), dv = (int)(v[0] & 1);
    if (du && dv) {
      du = (int)((u[0] + 4) & 7) - 4;
      dv = (int)((v[0] + 4) & 7) - 4;
    } else if ((du || dv) && ((u[0] ^ v[0]) & 2)) {
      du = -du;
      dv = -dv;
    }
    d->out[i] = (uint8_t)(rank(du) + 5 * rank(dv));
    take_digit(u, du);
    take_digit(v, dv);
  }
  d->out_len = JSF5_COLUMNS;
}

static void table_driven(bench_data *d) {
  pv_jsf5_recode_vartime((int8_t *)d->out, d->scalar, d->scalar2);
  d->out_len = JSF5_COLUMNS;
}

BENCH_ROWS({"sm2_recode", "provec", table_driven}, {"sm2_recode", "branching JSF-5", branching})
