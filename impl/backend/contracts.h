/* What a kernel may supply. Protocols know kernels only by these contracts, which
 * proofs/backend/contracts-*.saw state.
 *
 * A kernel takes as many items as its row's width says, end to end in each array. No output may
 * overlap an input, and the public call wipes the stack afterwards. */
#ifndef PROVEC_BACKEND_CONTRACTS_H
#define PROVEC_BACKEND_CONTRACTS_H

#include "base/parameters.h"
#include "provec.h"

/* X25519. Every item has 32 bytes. */
typedef void pv_ladder_kernel(uint8_t *out, const uint8_t *keys, const uint8_t *us);
typedef void pv_keygen_kernel(uint8_t *out, const uint8_t *keys);
typedef void pv_any_curve_kernel(uint8_t *out, const uint8_t *coefficient, const uint8_t *scalar,
                                 const uint8_t *u);

/* P-256 and SM2, in the form of curve/point_form.h. An item whose operand is not a finite point of
 * the curve gets a meaningless result, and affects no other. */

/* Whether x and y, 32 bytes each, are below p and satisfy the curve's equation. Variable time. */
typedef provec_status pv_check_kernel(const uint8_t *xy);
/* From 02 or 03 and x: x, and the y that passes the check if any does. Variable time. */
typedef void pv_decompress_kernel(uint8_t *xy, const uint8_t *compressed);
/* k * G and k * P. */
typedef void pv_base_mult_kernel(uint8_t *out, const uint8_t *ks);
typedef void pv_mult_kernel(uint8_t *out, const uint8_t *ks, const uint8_t *ps);
/* u * G + v * Q and u * P + v * Q. Variable time. */
typedef void pv_verify_kernel(uint8_t *out, const uint8_t *us, const uint8_t *vs,
                              const uint8_t *qs);
typedef void pv_double_mult_kernel(uint8_t *out, const uint8_t *u, const uint8_t *p,
                                   const uint8_t *v, const uint8_t *q);
/* P + v * Q, for a v from 2^127 to 2^128 - 1. Variable time. */
typedef void pv_short_sum_kernel(uint8_t *out, const uint8_t *p, const uint8_t *v,
                                 const uint8_t *q);

/* A public key's table has rows like those of G in generated/base_table.h, on every tier. */
typedef uint64_t pv_key_row[32][8];
/* The row of the odd multiples of B, and next = 64 * B. */
typedef void pv_key_row_kernel(pv_key_row row, uint8_t *next, const uint8_t *b);
/* u * G + v * Q, given the table of Q. Variable time. */
typedef void pv_prepared_kernel(uint8_t *out, const uint8_t *u, const uint8_t *v, const uint8_t *q,
                                const pv_key_row *rows);

/* SM3's compression function, on chaining values of eight words and blocks of 64 bytes. It updates
 * the former in place. */
typedef void pv_compress_kernel(uint32_t *chains, const uint8_t *blocks);

/* The most items of any kernel, and so of one round of a batch. */
enum { PV_ROUND = 8 };

/* Fewer items than this never run in a kernel for batches. */
enum { PV_SMALLEST_BATCH = 3 };

/* The symbol of a kernel, such as pv_p256_hamburg_avx2. */
#define PV_KERNEL_ON(tier, function) PV_OF_CURVE(PV_JOIN(function, tier))
#define PV_KERNEL(function) PV_KERNEL_ON(PV_TIER, function)

#endif
