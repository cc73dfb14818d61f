/* Defines the kernels that make and use the table of a P-256 or SM2 public key. */
#include "backend/contracts.h"
#include "curve/key_row.h"
#include "curve/prepared_mult.h"

void PV_KERNEL(key_row)(pv_key_row row, uint8_t *next, const uint8_t *b) {
  key_row(row, next, b);
}

void PV_KERNEL(prepared_verify)(uint8_t *out, const uint8_t *u, const uint8_t *v, const uint8_t *q,
                                const pv_key_row *rows) {
  (void)q;
  prepared_mult_vartime(out, u, v, rows);
}
