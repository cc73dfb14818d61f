/* SM3's compression function on eight blocks, one in each 32-bit lane. */
#ifndef PROVEC_HASH_SM3_LANES_H
#define PROVEC_HASH_SM3_LANES_H

#include "hash/blocks.h"
#include "hash/sm3.h"
#include "hash/sm3_steps.h"

#if PV_SM3_BLOCKS == 8

#ifdef __AVX2__

/* Transposes eight vectors, by words, by pairs of words and by halves. */
PV_INLINE void sm3_transpose(sm3_word x[8]) {
  sm3_word y[8], z[8];
  PV_UNROLL
  for (int i = 0; i < 8; i += 2) {
    y[i] = PV_SHUFFLE(x[i], x[i + 1], 0, 8, 1, 9, 4, 12, 5, 13);
    y[i + 1] = PV_SHUFFLE(x[i], x[i + 1], 2, 10, 3, 11, 6, 14, 7, 15);
  }
  PV_UNROLL
  for (int i = 0; i < 8; i += 2) {
    int from = i / 4 * 4 + i / 2 % 2;
    z[i] = PV_SHUFFLE(y[from], y[from + 2], 0, 1, 8, 9, 4, 5, 12, 13);
    z[i + 1] = PV_SHUFFLE(y[from], y[from + 2], 2, 3, 10, 11, 6, 7, 14, 15);
  }
  PV_UNROLL
  for (int i = 0; i < 4; i++) {
    x[i] = PV_SHUFFLE(z[i], z[i + 4], 0, 1, 2, 3, 8, 9, 10, 11);
    x[i + 4] = PV_SHUFFLE(z[i], z[i + 4], 4, 5, 6, 7, 12, 13, 14, 15);
  }
}

/* Eight big-endian words. */
PV_INLINE void sm3_load_row(sm3_word *row, const uint8_t bytes[32]) {
  uint8_t __attribute__((vector_size(32))) x;
  memcpy(&x, bytes, sizeof x);
  x = PV_SHUFFLE(x, x, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12, 19, 18, 17, 16, 23, 22,
                 21, 20, 27, 26, 25, 24, 31, 30, 29, 28);
  memcpy(row, &x, sizeof x);
}

#else

/* The same, for any instructions and either byte order. */

PV_INLINE void sm3_transpose(sm3_word x[8]) {
  uint32_t rows[8][8], columns[8][8];
  memcpy(rows, x, sizeof rows);
  for (int i = 0; i < 8; i++)
    for (int j = 0; j < 8; j++)
      columns[i][j] = rows[j][i];
  memcpy(x, columns, sizeof columns);
}

PV_INLINE void sm3_load_row(sm3_word *row, const uint8_t bytes[32]) {
  uint32_t words[8];
  for (size_t i = 0; i < 8; i++)
    words[i] = load32_be(bytes + 4 * i);
  memcpy(row, words, sizeof words);
}

#endif

/* w[j] is W[j] of each block. */
PV_INLINE void sm3_load_blocks(sm3_word w[16], const uint8_t *blocks) {
  PV_UNROLL
  for (size_t half = 0; half < 2; half++) {
    PV_UNROLL
    for (size_t i = 0; i < 8; i++)
      sm3_load_row(&w[8 * half + i], blocks + SM3_BLOCK_BYTES * i + 32 * half);
    sm3_transpose(&w[8 * half]);
  }
}

/* Rounds `first` to `first` + 3. Each expands the word that it is the first to need. */
PV_INLINE void sm3_four_rounds(sm3_word v[8], sm3_word w[68], int first) {
  PV_UNROLL
  for (int i = 0; i < 4; i++) {
    int j = first + i;
    if (first >= 12)
      sm3_expand(&w[j + 4], &w[j - 12], &w[j - 9], &w[j - 5], &w[j - 2], &w[j + 1]);
    sm3_round(v, (uint8_t)j, &w[j], &w[j + 4]);
  }
}

static inline void sm3_compress_lanes(uint32_t *chains, const uint8_t *blocks) {
  sm3_word v[8], w[68];
  sm3_load_blocks(w, blocks);
  PV_UNROLL
  for (size_t i = 0; i < 8; i++)
    memcpy(&v[i], chains + 8 * i, sizeof *v);
  sm3_transpose(v);
  for (int j = 0; j < 16; j += 4)
    sm3_four_rounds(v, w, j);
  for (int j = 16; j < 64; j += 4)
    sm3_four_rounds(v, w, j);
  sm3_transpose(v);
  PV_UNROLL
  for (size_t i = 0; i < 8; i++) {
    sm3_word chain;
    memcpy(&chain, chains + 8 * i, sizeof chain);
    chain ^= v[i];
    memcpy(chains + 8 * i, &chain, sizeof chain);
  }
}

#endif

#endif
