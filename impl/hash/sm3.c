/* SM3 on messages and streams (GB/T 32905). */
#include "hash/sm3.h"

#include "base/leave.h"
#include "base/secret.h"
#include "hash/blocks.h"

/* The bytes at the start of the state's block that await a whole one. */
static size_t pending_bytes(const provec_sm3_state *state) {
  return state->length & (SM3_BLOCK_BYTES - 1);
}

void pv_sm3_init(provec_sm3_state *state) {
  *state = (provec_sm3_state){.chain = {0x7380166f, 0x4914b2b9, 0x172442d7, 0xda8a0600, 0xa96f30bc,
                                        0x163138aa, 0xe38dee4d, 0xb0fb0e4e}};
}

PV_WORKER void pv_sm3_update(provec_sm3_state *state, const uint8_t *data, size_t data_len) {
  if (data_len == 0) /* `data` may then be NULL */
    return;
  size_t pending = pending_bytes(state);
  state->length += data_len;
  while (data_len >= SM3_BLOCK_BYTES - pending) {
    size_t taken = SM3_BLOCK_BYTES - pending;
    if (pending > 0)
      memcpy(state->block + pending, data, taken);
    pv_sm3_compress(state->chain, pending > 0 ? state->block : data);
    data += taken;
    data_len -= taken;
    pending = 0;
  }
  memcpy(state->block + pending, data, data_len);
}

PV_WORKER void pv_sm3_digest(uint8_t digest[32], const provec_sm3_state *state) {
  uint32_t chain[8];
  uint8_t tail[2 * SM3_BLOCK_BYTES];
  memcpy(chain, state->chain, sizeof chain);
  memcpy(tail, state->block, SM3_BLOCK_BYTES);
  size_t size = pad_tail(tail, pending_bytes(state), SM3_BLOCK_BYTES, state->length);
  for (size_t at = 0; at < size; at += SM3_BLOCK_BYTES)
    pv_sm3_compress(chain, tail + at);
  sm3_store_digest(digest, chain);
}

PV_WORKER void pv_sm3(uint8_t digest[32], const uint8_t *message, size_t message_len) {
  provec_sm3_state state;
  pv_sm3_init(&state);
  pv_sm3_update(&state, message, message_len);
  pv_sm3_digest(digest, &state);
}

provec_status provec_sm3(uint8_t digest[32], const void *message, size_t message_len) {
  if (!digest)
    return PROVEC_ERR_NULL;
  if (!message && message_len > 0) {
    memset(digest, 0, 32);
    return PROVEC_ERR_NULL;
  }
  pv_sm3(digest, message, message_len);
  return pv_leave_hash(PROVEC_OK);
}

provec_status provec_sm3_init(provec_sm3_state *state) {
  if (!state)
    return PROVEC_ERR_NULL;
  pv_sm3_init(state);
  return PROVEC_OK;
}

provec_status provec_sm3_update(provec_sm3_state *state, const void *data, size_t data_len) {
  if (!state || (!data && data_len > 0))
    return PROVEC_ERR_NULL;
  pv_sm3_update(state, data, data_len);
  return pv_leave_hash(PROVEC_OK);
}

provec_status provec_sm3_final(provec_sm3_state *state, uint8_t digest[32]) {
  if (!digest)
    return PROVEC_ERR_NULL;
  if (!state) {
    memset(digest, 0, 32);
    return PROVEC_ERR_NULL;
  }
  pv_sm3_digest(digest, state);
  pv_wipe(state, sizeof *state);
  pv_sm3_init(state);
  return pv_leave_hash(PROVEC_OK);
}
