/* The multiples of G that base_mult.h adds up: 86 KiB for each curve, shared by all tiers. */
#ifndef PROVEC_WEIERSTRASS_BASE_TABLE_H
#define PROVEC_WEIERSTRASS_BASE_TABLE_H

#include "core/vec.h"

enum { BASE_WINDOW_BITS = 6, BASE_ROWS = 43, BASE_ROW_ENTRIES = 32 };

/* Entry j of row i is x and y of (2j + 1) * 64^i * G, each with its least significant word first.
 */
typedef struct {
  _Alignas(64) vec entry[BASE_ROW_ENTRIES][2];
} base_row;

extern const base_row pv_p256_base_table[BASE_ROWS], pv_sm2_base_table[BASE_ROWS];

#endif
