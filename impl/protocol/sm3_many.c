/* SM3 on the messages of a round. Each step compresses one block of every message that has one. */
#include "protocol/sm3_many.h"

#include <stdbool.h>

#include "backend/sm3_table.h"
#include "hash/blocks.h"

/* The blocks of a message that are still to come: `whole` bytes at `text`, and then bytes `at` to
 * `size` of the padded tail. */
typedef struct {
  const uint8_t *text;
  size_t whole, at, size;
  uint8_t tail[2 * SM3_BLOCK_BYTES];
} block_source;

/* Returns false if no block is left. */
static bool next_block(uint8_t block[SM3_BLOCK_BYTES], block_source *source) {
  if (source->whole > 0) {
    memcpy(block, source->text, SM3_BLOCK_BYTES);
    source->text += SM3_BLOCK_BYTES;
    source->whole -= SM3_BLOCK_BYTES;
    return true;
  }
  if (source->at == source->size)
    return false;
  memcpy(block, source->tail + source->at, SM3_BLOCK_BYTES);
  source->at += SM3_BLOCK_BYTES;
  return true;
}

/* Starts a source, and gives its first block. */
static void first_block(uint8_t block[SM3_BLOCK_BYTES], block_source *source,
                        const provec_sm3_state *state, provec_bytes text) {
  size_t pending = state->length % SM3_BLOCK_BYTES, room = SM3_BLOCK_BYTES - pending;
  size_t used = (pending + text.len) % SM3_BLOCK_BYTES;
  const uint8_t *data = text.data;
  source->whole = source->at = 0;
  source->size = pad_tail(source->tail, used, SM3_BLOCK_BYTES, state->length + text.len);
  if (text.len < room) {
    memcpy(source->tail, state->block, pending);
    if (text.len > 0) /* `data` may else be NULL */
      memcpy(source->tail + pending, data, text.len);
    next_block(block, source);
    return;
  }
  memcpy(block, state->block, SM3_BLOCK_BYTES);
  memcpy(block + pending, data, room);
  source->text = data + room;
  source->whole = text.len - room - used;
  memcpy(source->tail, source->text + source->whole, used);
}

void pv_sm3_digest_many(uint8_t *digests, const provec_sm3_state *states, const provec_bytes *texts,
                        size_t count) {
  uint32_t chains[PV_ROUND][8] = {{0}};
  uint8_t blocks[PV_ROUND][SM3_BLOCK_BYTES] = {{0}};
  block_source sources[PV_ROUND];
  size_t items[PV_ROUND]; /* the message in each lane */
  for (size_t i = 0; i < count; i++) {
    items[i] = i;
    memcpy(chains[i], states[i].chain, sizeof *chains);
    first_block(blocks[i], &sources[i], &states[i], texts[i]);
  }
  /* The first `busy` lanes have a message. When one ends, the last of them takes its lane. */
  for (size_t busy = count; busy > 0;) {
    pv_sm3_compress_many((uint32_t *)chains, (const uint8_t *)blocks, busy);
    for (size_t lane = busy; lane-- > 0;) {
      if (next_block(blocks[lane], &sources[items[lane]]))
        continue;
      sm3_store_digest(digests + 32 * items[lane], chains[lane]);
      if (lane < --busy) {
        items[lane] = items[busy];
        memcpy(chains[lane], chains[busy], sizeof *chains);
        memcpy(blocks[lane], blocks[busy], sizeof *blocks);
      }
    }
  }
}
