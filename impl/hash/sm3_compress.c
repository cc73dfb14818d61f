/* SM3's compression function on one block. The rounds run on words, while the vector unit expands
 * the message three words at a time: W[j] needs W[j - 3]. */
#include "hash/blocks.h"
#include "hash/sm3.h"
#include "hash/sm3_steps.h"

/* Group k has W[3k - 2], W[3k - 1] and W[3k] in its lanes 1 to 3. The block fills the first six. */
enum { GIVEN_GROUPS = 6, GROUPS = 24 };

/* The three words that start at the last of group k. With lane 0 spare, SSE2 has this shuffle. */
PV_INLINE sm3_vector straddle(const sm3_vector groups[GROUPS], int k) {
  return PV_SHUFFLE(groups[k], groups[k + 1], 3, 3, 5, 6);
}

/* W[j]. As it is volatile, the compiler loads it, which is cheaper than taking it from a vector. */
PV_INLINE uint32_t stored_word(const volatile uint32_t *stored, int j) {
  return stored[(j + 2) / 3 * 4 + (j + 2) % 3 + 1];
}

void pv_sm3_compress(uint32_t chain[8], const uint8_t block[SM3_BLOCK_BYTES]) {
  uint32_t v[8], given[16], stored[4 * GROUPS];
  sm3_vector groups[GROUPS];
  PV_UNROLL
  for (size_t j = 0; j < 16; j++)
    given[j] = load32_be(block + 4 * j);
  PV_UNROLL
  for (int k = 0; k < GIVEN_GROUPS; k++) {
    sm3_vector group = {0, 0, 0, 0};
    PV_UNROLL
    for (int lane = k == 0 ? 3 : 1; lane < 4; lane++)
      group[lane] = given[3 * k + lane - 3];
    groups[k] = group;
  }
  PV_UNROLL
  for (int i = 0; i < 8; i++)
    v[i] = chain[i];
  PV_UNROLL
  for (int j = 0; j < 64; j++) {
    int k = GIVEN_GROUPS + j / 3;
    if (j % 3 == 0 && k < GROUPS) {
      sm3_vector w16 = straddle(groups, k - 6), w13 = straddle(groups, k - 5);
      sm3_expand(&groups[k], &w16, &w13, &groups[k - 3], &groups[k - 2], &groups[k - 1]);
      memcpy(&stored[4 * k], &groups[k], sizeof *groups);
    }
    uint32_t w = j < 16 ? given[j] : stored_word(stored, j);
    uint32_t w4 = j < 12 ? given[j + 4] : stored_word(stored, j + 4);
    sm3_round(v, (uint8_t)j, &w, &w4);
  }
  /* Otherwise the next block would wait for these to pass through vectors. */
  volatile uint32_t *words = chain;
  PV_UNROLL
  for (int i = 0; i < 8; i++)
    words[i] ^= v[i];
}
