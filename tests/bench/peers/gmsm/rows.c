/* The table of the rows in gmsm.go. */
#include "_cgo_export.h"

#define ROW(op) {#op, "gmsm", op}
BENCH_ROWS(ROW(sm2_mult), ROW(sm2_base_mult), ROW(sm2_double_mult), ROW(sm2_sign),
           ROW(sm2_sign_message), ROW(sm2_verify), ROW(sm2_mult_batch), ROW(sm2_sign_batch),
           ROW(sm2_verify_batch), ROW(sm2_exchange), ROW(sm3))
