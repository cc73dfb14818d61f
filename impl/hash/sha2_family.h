/* Defines pv_sha256 or pv_sha512, as PV_SHA2_BITS says. */
#include "base/buffers.h"
#include "base/loop.h"
#include "base/parameters.h"
#include "generated/sha2_constants.h"
#include "hash/blocks.h"
#include "hash/sha2.h"

/* The sigmas are the three counts of each function in FIPS 180-4, 4.1. */
#if PV_SHA2_BITS == 256
#define WORD uint32_t
#define load_word load32_be
#define store_word store32_be
#define ROUNDS 64
#define BIG_SIGMA0 2, 13, 22
#define BIG_SIGMA1 6, 11, 25
#define SMALL_SIGMA0 7, 18, 3
#define SMALL_SIGMA1 17, 19, 10
#define SHA2(name) sha256_##name
#define SHA2_HASH pv_sha256
#else
#define WORD uint64_t
#define load_word load64_be
#define store_word store64_be
#define ROUNDS 80
#define BIG_SIGMA0 28, 34, 39
#define BIG_SIGMA1 14, 18, 41
#define SMALL_SIGMA0 1, 8, 7
#define SMALL_SIGMA1 19, 61, 6
#define SHA2(name) sha512_##name
#define SHA2_HASH pv_sha512
#endif

enum { WORD_BITS = 8 * sizeof(WORD), BLOCK_BYTES = 16 * sizeof(WORD) };

PV_INLINE WORD SHA2(rotate)(WORD x, unsigned count) {
  return x >> count | x << (WORD_BITS - count);
}

PV_INLINE WORD SHA2(big_sigma)(WORD x, unsigned i, unsigned j, unsigned k) {
  return SHA2(rotate)(x, i) ^ SHA2(rotate)(x, j) ^ SHA2(rotate)(x, k);
}

PV_INLINE WORD SHA2(small_sigma)(WORD x, unsigned i, unsigned j, unsigned k) {
  return SHA2(rotate)(x, i) ^ SHA2(rotate)(x, j) ^ x >> k;
}

/* W[t] from W[t - 16], W[t - 15], W[t - 7] and W[t - 2]. */
PV_INLINE WORD SHA2(schedule)(WORD w16, WORD w15, WORD w7, WORD w2) {
  return SHA2(small_sigma)(w2, SMALL_SIGMA1) + w7 + SHA2(small_sigma)(w15, SMALL_SIGMA0) + w16;
}

/* One round on the working variables a to h, with K[t] and W[t]. */
PV_INLINE void SHA2(round)(WORD v[8], WORD k, WORD w) {
  WORD choice = (v[4] & v[5]) ^ (~v[4] & v[6]);
  WORD majority = (v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]);
  WORD t1 = v[7] + SHA2(big_sigma)(v[4], BIG_SIGMA1) + choice + k + w;
  WORD t2 = SHA2(big_sigma)(v[0], BIG_SIGMA0) + majority;
  PV_UNROLL
  for (int i = 7; i > 0; i--)
    v[i] = v[i - 1];
  v[4] += t1;
  v[0] = t1 + t2;
}

static void SHA2(compress)(WORD chain[8], const uint8_t block[BLOCK_BYTES]) {
  WORD v[8], w[ROUNDS];
  PV_UNROLL
  for (int i = 0; i < 8; i++)
    v[i] = chain[i];
  PV_UNROLL
  for (size_t t = 0; t < ROUNDS; t++) {
    w[t] = t < 16 ? load_word(block + sizeof(WORD) * t)
                  : SHA2(schedule)(w[t - 16], w[t - 15], w[t - 7], w[t - 2]);
    SHA2(round)(v, (WORD)(sha2_k[t] >> (64 - WORD_BITS)), w[t]);
  }
  PV_UNROLL
  for (int i = 0; i < 8; i++)
    chain[i] += v[i];
}

typedef struct {
  WORD *chain;
  provec_bytes text;
} compression;

static size_t SHA2(compress_next)(void *work, size_t at) {
  const compression *job = work;
  SHA2(compress)(job->chain, job->text.data + at);
  return at + BLOCK_BYTES;
}

/* What follows the last whole block, padded. Returns whether that takes a second block. */
static bool SHA2(pad)(uint8_t tail[2 * BLOCK_BYTES], provec_bytes text) {
  size_t used = text.len & (BLOCK_BYTES - 1);
  pv_read(tail, (size_t)2 * BLOCK_BYTES, text, text.len - used, used);
  return pad_tail(tail, used, BLOCK_BYTES, text.len) > BLOCK_BYTES;
}

void SHA2_HASH(uint8_t value[8 * sizeof(WORD)], int truncated, const uint8_t *message,
               size_t message_len) {
  WORD chain[8];
  for (int i = 0; i < 8; i++)
    chain[i] = (WORD)(truncated ? sha384_iv[i] : sha512_iv[i] >> (64 - WORD_BITS));

  compression job = {chain, AS_TEXT(message, message_len)};
  pv_loop(SHA2(compress_next), &job, message_len & ~(size_t)(BLOCK_BYTES - 1));

  uint8_t tail[2 * BLOCK_BYTES];
  bool has_second = SHA2(pad)(tail, job.text);
  SHA2(compress)(chain, tail);
  if (has_second)
    SHA2(compress)(chain, tail + BLOCK_BYTES);

  for (size_t i = 0; i < 8; i++)
    store_word(value + sizeof(WORD) * i, chain[i]);
}
