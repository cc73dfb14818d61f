/* The steps of SM3's compression function (GB/T 32905, 5.3), on PV_SM3_BLOCKS blocks at once. */
#ifndef PROVEC_HASH_SM3_STEPS_H
#define PROVEC_HASH_SM3_STEPS_H

#include <stdint.h>
#include <string.h>

#include "base/parameters.h"

/* A round works on an sm3_word, and the expansion of the message on an sm3_vector. */
#if PV_SM3_BLOCKS == 1
typedef uint32_t sm3_word;
typedef uint32_t sm3_vector __attribute__((vector_size(16)));
#else
typedef uint32_t sm3_word __attribute__((vector_size(4 * PV_SM3_BLOCKS)));
typedef sm3_word sm3_vector;
#endif

/* To the left, by a constant from 1 to 31. */
#define SM3_ROTATE(x, count) ((x) << (count) | (x) >> (32 - (count)))

/* In each lane, W[j] from W[j - 16], W[j - 13], W[j - 9], W[j - 6] and W[j - 3]. */
PV_INLINE void sm3_expand(sm3_vector *w, const sm3_vector *w16, const sm3_vector *w13,
                          const sm3_vector *w9, const sm3_vector *w6, const sm3_vector *w3) {
  sm3_vector x = *w16 ^ *w9 ^ SM3_ROTATE(*w3, 15);
  *w = x ^ SM3_ROTATE(x, 15) ^ SM3_ROTATE(x, 23) ^ (SM3_ROTATE(*w13, 7) ^ *w6);
}

/* The constant of round j, in each lane. */
PV_INLINE sm3_word sm3_constant(unsigned j) {
  uint32_t t = j < 16 ? 0x79cc4519 : 0x7a879d8a, copies[PV_SM3_BLOCKS];
  t = t << (j & 31) | t >> (-j & 31);
  PV_UNROLL
  for (int i = 0; i < PV_SM3_BLOCKS; i++)
    copies[i] = t;
  sm3_word constant;
  memcpy(&constant, copies, sizeof constant);
  return constant;
}

/* Round j on the registers A to H, with W[j] and W[j + 4]. Once four rounds are unrolled, the moves
 * between registers cost nothing. Each sum ends with the term that is ready last. */
PV_INLINE void sm3_round(sm3_word v[8], uint8_t j, const sm3_word *w, const sm3_word *w4) {
  sm3_word a = v[0], b = v[1], c = v[2], d = v[3], e = v[4], f = v[5], g = v[6], h = v[7];
  sm3_word ff = j < 16 ? a ^ (b ^ c) : (a & (b ^ c)) ^ (b & c);
  sm3_word gg = j < 16 ? e ^ (f ^ g) : g ^ (e & (f ^ g));
  sm3_word a12 = SM3_ROTATE(a, 12), sum = a12 + sm3_constant(j) + e;
  sm3_word ss1 = SM3_ROTATE(sum, 7);
  sm3_word tt2 = h + *w + gg + ss1;
  v[0] = d + (*w ^ *w4) + ff + (ss1 ^ a12);
  v[1] = a;
  v[2] = SM3_ROTATE(b, 9);
  v[3] = c;
  v[4] = tt2 ^ SM3_ROTATE(tt2, 9) ^ SM3_ROTATE(tt2, 17);
  v[5] = e;
  v[6] = SM3_ROTATE(f, 19);
  v[7] = g;
}

#endif
