/* SM2's identity hash Z, the digest that it signs, and its KDF. */
#include "protocol/sm2_hashes.h"

#include "generated/curve_bytes.h"
#include "hash/blocks.h"

/* For the default ID, two blocks are done already. */
static void start_identity(provec_sm3_state *state, const uint8_t *id, size_t id_len) {
  static const uint8_t domain[128] = SM2_DOMAIN;
  static const uint32_t default_id_chain[8] = SM2_DEFAULT_ID_CHAIN;
  enum { DONE = 2 * SM3_BLOCK_BYTES, LEFT = 2 + PROVEC_SM2_DEFAULT_ID_BYTES };
  pv_sm3_init(state);
  if (id_len == PROVEC_SM2_DEFAULT_ID_BYTES &&
      bytes_are_equal(id, (const uint8_t *)PROVEC_SM2_DEFAULT_ID, id_len)) {
    memcpy(state->chain, default_id_chain, sizeof state->chain);
    state->length = DONE;
    pv_sm3_update(state, domain + sizeof domain - LEFT, LEFT);
    return;
  }
  const uint8_t id_bits[2] = {(uint8_t)(id_len >> 5), (uint8_t)(id_len << 3)};
  pv_sm3_update(state, id_bits, sizeof id_bits);
  pv_sm3_update(state, id, id_len);
  pv_sm3_update(state, domain, sizeof domain);
}

provec_status pv_sm2_start_identity(provec_sm3_state *state, const uint8_t *id, size_t id_len) {
  if (is_missing(id, id_len))
    return PROVEC_ERR_NULL;
  if (id_len > PROVEC_SM2_MAX_ID_BYTES)
    return PROVEC_ERR_ID_LENGTH;
  start_identity(state, id, id_len);
  return PROVEC_OK;
}

provec_status pv_sm2_identity(uint8_t z[32], const pv_point *public_key, const uint8_t *id,
                              size_t id_len) {
  provec_sm3_state state;
  TRY(pv_sm2_start_identity(&state, id, id_len));
  pv_sm3_update(&state, public_key->bytes + 1, 64);
  pv_sm3_digest(z, &state);
  return PROVEC_OK;
}

provec_status pv_sm2_public_identity(uint8_t z[32], const pv_given *key, const pv_point *point,
                                     const uint8_t *id, size_t id_len) {
  const provec_sm2_public *object = key->object;
  if (!object)
    return pv_sm2_identity(z, point, id, id_len);
  memcpy(z, object->identity, 32);
  return PROVEC_OK;
}

provec_status pv_sm2_private_identity(uint8_t z[32], const pv_given *key, const pv_secret *secret,
                                      const uint8_t *id, size_t id_len) {
  const provec_sm2_private *object = key->object;
  if (object) {
    memcpy(z, object->public_key.identity, 32);
    return PROVEC_OK;
  }
  pv_point point;
  TRY(public_key_of(&pv_sm2_group, &point, secret));
  return pv_sm2_identity(z, &point, id, id_len);
}

provec_status pv_sm2_message_digest(uint8_t e[32], const uint8_t z[32], const uint8_t *message,
                                    size_t message_len) {
  if (is_missing(message, message_len))
    return PROVEC_ERR_NULL;
  provec_sm3_state state;
  pv_sm3_init(&state);
  pv_sm3_update(&state, z, 32);
  pv_sm3_update(&state, message, message_len);
  pv_sm3_digest(e, &state);
  return PROVEC_OK;
}

void pv_sm2_kdf_block(uint8_t block[32], const provec_sm3_state *z, size_t at) {
  provec_sm3_state state = *z;
  uint8_t counter[4];
  store32_be(counter, (uint32_t)(at / 32 + 1));
  pv_sm3_update(&state, counter, sizeof counter);
  pv_sm3_digest(block, &state);
}
