/* SM3's compression function (GB/T 32905, 5.3). */
#include "hash/blocks.h"
#include "hash/sm3.h"

PV_INLINE uint32_t rotate_left(uint32_t word, unsigned count) {
  return word << (count & 31) | word >> (-count & 31);
}

/* W[j] from W[j - 16], W[j - 13], W[j - 9], W[j - 6] and W[j - 3]. */
PV_INLINE uint32_t sm3_expand(uint32_t w16, uint32_t w13, uint32_t w9, uint32_t w6, uint32_t w3) {
  uint32_t x = w16 ^ w9 ^ rotate_left(w3, 15);
  return x ^ rotate_left(x ^ rotate_left(x, 8), 15) ^ rotate_left(w13, 7) ^ w6;
}

/* Round j on the registers A to H, with W[j] and W[j + 4]. Once the rounds are unrolled, the moves
 * between registers cost nothing. */
PV_INLINE void sm3_round(uint32_t v[8], uint8_t j, uint32_t w, uint32_t w4) {
  uint32_t a = v[0], b = v[1], c = v[2], d = v[3], e = v[4], f = v[5], g = v[6], h = v[7];
  uint32_t t = rotate_left(j < 16 ? 0x79cc4519 : 0x7a879d8a, j);
  uint32_t ff = j < 16 ? a ^ b ^ c : (a & (b ^ c)) ^ (b & c);
  uint32_t gg = j < 16 ? e ^ f ^ g : g ^ (e & (f ^ g));
  uint32_t a12 = rotate_left(a, 12);
  uint32_t ss1 = rotate_left(a12 + t + e, 7);
  uint32_t tt2 = h + w + gg + ss1;
  v[0] = d + (w ^ w4) + ff + (ss1 ^ a12);
  v[1] = a;
  v[2] = rotate_left(b, 9);
  v[3] = c;
  v[4] = tt2 ^ rotate_left(tt2, 9) ^ rotate_left(tt2, 17);
  v[5] = e;
  v[6] = rotate_left(f, 19);
  v[7] = g;
}

/* Rounds `first` to `first` + 31. Each expands the word that it is the first to need. */
PV_INLINE void sm3_32_rounds(uint32_t v[8], uint32_t w[68], int first) {
  PV_UNROLL
  for (int i = 0; i < 32; i++) {
    int j = first + i;
    if (j >= 12)
      w[j + 4] = sm3_expand(w[j - 12], w[j - 9], w[j - 5], w[j - 2], w[j + 1]);
    sm3_round(v, (uint8_t)j, w[j], w[j + 4]);
  }
}

void pv_sm3_compress(uint32_t chain[8], const uint8_t block[SM3_BLOCK_BYTES]) {
  uint32_t v[8], w[68];
  PV_UNROLL
  for (size_t j = 0; j < 16; j++)
    w[j] = load32_be(block + 4 * j);
  PV_UNROLL
  for (int i = 0; i < 8; i++)
    v[i] = chain[i];
  sm3_32_rounds(v, w, 0);
  sm3_32_rounds(v, w, 32);
  PV_UNROLL
  for (int i = 0; i < 8; i++)
    chain[i] ^= v[i];
}
