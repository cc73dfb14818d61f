/* SM2 encryption (GB/T 32918.4). `shared` is the point (x2, y2) that both sides compute. */
#include "backend/sm3_table.h"
#include "hash/blocks.h"
#include "protocol/keys.h"
#include "protocol/sm2_layout.h"

/* The key stream comes in runs of one digest for each lane of SM3's kernel. */
enum { RUN_BYTES = 32 * PV_ROUND };

static void start_key_stream(provec_sm3_state *stream, const uint8_t shared[65]) {
  pv_sm3_init(stream);
  pv_sm3_update(stream, shared + 1, 64);
}

/* `count` <= PV_ROUND digests of the KDF, from its byte `at` on. As x2 || y2 is a whole block, each
 * digest takes one block more, which holds its counter. */
static void key_stream(uint8_t *t, const provec_sm3_state *stream, size_t at, size_t count) {
  uint32_t chains[PV_ROUND][8];
  uint8_t blocks[PV_ROUND][SM3_BLOCK_BYTES];
  for (size_t i = 0; i < PV_ROUND; i++) {
    memcpy(chains[i], stream->chain, sizeof *chains);
    store32_be(blocks[i], (uint32_t)(at / 32 + i + 1));
    pad_tail(blocks[i], 4, SM3_BLOCK_BYTES, SM3_BLOCK_BYTES + 4);
  }
  pv_sm3_compress_many((uint32_t *)chains, (const uint8_t *)blocks, count);
  for (size_t i = 0; i < count; i++)
    sm3_store_digest(t + 32 * i, chains[i]);
}

/* text = text xor t. Returns the OR of t's bytes. */
PV_INLINE uint8_t xor_bytes(uint8_t *text, const uint8_t *t, size_t size) {
  uint8_t any = 0;
  for (size_t i = 0; i < size; i++) {
    text[i] ^= t[i];
    any |= t[i];
  }
  return any;
}

/* Masks `size` <= RUN_BYTES bytes with the key stream from byte `at` on. Returns the OR of that
 * stream. */
static uint8_t mask_run(uint8_t *text, size_t size, const provec_sm3_state *stream, size_t at) {
  uint8_t t[RUN_BYTES], any = 0;
  key_stream(t, stream, at, (size + 31) / 32);
  size_t whole = size - size % 32;
  for (size_t i = 0; i < whole; i += 32) /* GCC vectorises only a loop of known length */
    any |= xor_bytes(text + i, t + i, 32);
  return any | xor_bytes(text + whole, t + whole, size - whole);
}

/* text = text xor t, for t = KDF(x2 || y2). */
static void sm2_mask(uint8_t *text, size_t length, const uint8_t shared[65]) {
  provec_sm3_state stream;
  start_key_stream(&stream, shared);
  for (size_t at = 0; at < length; at += RUN_BYTES)
    mask_run(text + at, min_size(RUN_BYTES, length - at), &stream, at);
}

/* C3 = SM3(x2 || M || y2), in two halves around M. */

static void start_c3(provec_sm3_state *hash, const uint8_t shared[65]) {
  pv_sm3_init(hash);
  pv_sm3_update(hash, shared + 1, 32);
}

static void end_c3(uint8_t c3[32], provec_sm3_state *hash, const uint8_t shared[65]) {
  pv_sm3_update(hash, shared + 33, 32);
  pv_sm3_digest(c3, hash);
}

/* Steps A5 to A7, from one reading of the message. Returns whether t has a set bit. */
static bool sm2_seal(uint8_t *c2, uint8_t c3[32], const uint8_t *message, size_t length,
                     const uint8_t shared[65]) {
  provec_sm3_state stream, hash;
  start_key_stream(&stream, shared);
  start_c3(&hash, shared);
  uint8_t run[RUN_BYTES], any = 0;
  for (size_t at = 0; at < length; at += RUN_BYTES) {
    size_t size = min_size(RUN_BYTES, length - at);
    memcpy(run, message + at, size);
    pv_sm3_update(&hash, run, size);
    any |= mask_run(run, size, &stream, at);
    memcpy(c2 + at, run, size);
  }
  end_c3(c3, &hash, shared);
  return any != 0;
}

/* Steps A2 to A8 of 6.1, for a valid key and enough room. On PROVEC_ERR_NONCE the output may hold
 * the message in the clear; another attempt overwrites all of it. */
static provec_status encrypt_attempt(uint8_t *ciphertext, size_t *ciphertext_len,
                                     provec_sm2_layout layout, const pv_point *public_key,
                                     const uint8_t *message, size_t message_len,
                                     const uint8_t k[32]) {
  sm2_frame frame = {.c2_len = message_len};
  uint8_t shared[65];
  TRY(pv_base_mult(&pv_sm2_table, frame.c1, k));
  PV_PUBLISH(frame.c1, sizeof frame.c1);
  TRY(pv_mult(&pv_sm2_table, shared, k, public_key));

  uint8_t *c2 = ciphertext + pv_sm2_c2_place(layout);
  bool masked = sm2_seal(c2, frame.c3, message, message_len, shared);
  *ciphertext_len = pv_sm2_put_frame(ciphertext, layout, &frame);
  bool usable = PV_VERDICT(pv_mod_in_range(k, &pv_sm2_n)) && !PV_VERDICT(is_infinity(shared)) &&
                PV_VERDICT(masked);
  return usable ? PROVEC_OK : PROVEC_ERR_NONCE;
}

/* Uses the given nonce, or draws one if that is NULL. */
static PV_WORKER provec_status sm2_encrypt(uint8_t *ciphertext, size_t *ciphertext_len,
                                           size_t capacity, provec_sm2_layout layout,
                                           const pv_given *key, const uint8_t *message,
                                           size_t message_len, const uint8_t *nonce) {
  if (is_missing(ciphertext, capacity) || !ciphertext_len || is_missing(message, message_len))
    return PROVEC_ERR_NULL;
  pv_point point;
  uint8_t k[32];
  TRY(pv_sm2_check_room(layout, message_len, capacity));
  TRY(pv_take_point(&pv_sm2_group, &point, key));
  if (nonce) {
    memcpy(k, nonce, 32);
    return encrypt_attempt(ciphertext, ciphertext_len, layout, &point, message, message_len, k);
  }
  for (int draw = 0; draw < MAX_DRAWS; draw++) {
    TRY(pv_random(k));
    provec_status status =
        encrypt_attempt(ciphertext, ciphertext_len, layout, &point, message, message_len, k);
    if (status != PROVEC_ERR_NONCE)
      return status;
  }
  return PROVEC_ERR_RANDOM;
}

provec_status provec_sm2_encrypt(uint8_t *ciphertext, size_t *ciphertext_len, size_t capacity,
                                 provec_sm2_layout layout, const uint8_t *public_key,
                                 size_t public_key_len, const void *message, size_t message_len) {
  provec_status status =
      sm2_encrypt(ciphertext, ciphertext_len, capacity, layout,
                  AS_BYTES(public_key, public_key_len), message, message_len, NULL);
  return pv_leave(zero_sized_on_failure(status, ciphertext, ciphertext_len, capacity));
}

provec_status provec_sm2_key_encrypt(uint8_t *ciphertext, size_t *ciphertext_len, size_t capacity,
                                     provec_sm2_layout layout, const provec_sm2_public *key,
                                     const void *message, size_t message_len) {
  provec_status status = sm2_encrypt(ciphertext, ciphertext_len, capacity, layout, AS_OBJECT(key),
                                     message, message_len, NULL);
  return pv_leave(zero_sized_on_failure(status, ciphertext, ciphertext_len, capacity));
}

provec_status provec_hazardous_sm2_encrypt(uint8_t *ciphertext, size_t *ciphertext_len,
                                           size_t capacity, provec_sm2_layout layout,
                                           const uint8_t *public_key, size_t public_key_len,
                                           const void *message, size_t message_len,
                                           const uint8_t nonce[32]) {
  provec_status status = PROVEC_ERR_NULL;
  if (nonce)
    status = sm2_encrypt(ciphertext, ciphertext_len, capacity, layout,
                         AS_BYTES(public_key, public_key_len), message, message_len, nonce);
  return pv_leave(zero_sized_on_failure(status, ciphertext, ciphertext_len, capacity));
}

/* Parses a ciphertext, and makes C1 an uncompressed point of the curve: step B1 of 7.1. */
static provec_status read_frame(sm2_frame *frame, pv_point *c1, provec_sm2_layout layout,
                                const uint8_t *ciphertext, size_t ciphertext_len) {
  if (is_missing(ciphertext, ciphertext_len))
    return PROVEC_ERR_NULL;
  TRY(pv_sm2_get_frame(frame, layout, ciphertext, ciphertext_len));
  provec_status status = pv_decode_point(&pv_sm2_table, c1, frame->c1, frame->c1_len);
  memcpy(frame->c1, c1, sizeof *c1);
  bool no_point = status >= PROVEC_ERR_POINT_PREFIX && status <= PROVEC_ERR_POINT_INFINITY;
  return no_point ? PROVEC_ERR_CIPHERTEXT_POINT : status;
}

/* Steps B4 to B6, with the message passing through the stack a run at a time. */
static bool sm2_is_authentic(const uint8_t *c2, size_t length, const uint8_t c3[32],
                             const uint8_t shared[65]) {
  provec_sm3_state stream, hash;
  start_key_stream(&stream, shared);
  start_c3(&hash, shared);
  uint8_t run[RUN_BYTES], any = 0;
  for (size_t at = 0; at < length; at += RUN_BYTES) {
    size_t size = min_size(RUN_BYTES, length - at);
    memcpy(run, c2 + at, size);
    any |= mask_run(run, size, &stream, at);
    pv_sm3_update(&hash, run, size);
  }
  end_c3(run, &hash, shared);
  bool matches = bytes_are_equal(run, c3, 32);
  return matches & (any != 0);
}

static PV_WORKER provec_status sm2_decrypt(uint8_t *message, size_t *message_len, size_t capacity,
                                           provec_sm2_layout layout, const pv_given *key,
                                           const uint8_t *ciphertext, size_t ciphertext_len) {
  if (is_missing(message, capacity) || !message_len)
    return PROVEC_ERR_NULL;
  sm2_frame frame;
  pv_secret secret;
  pv_point c1;
  TRY(pv_take_secret(&pv_sm2_group, &secret, key));
  TRY(read_frame(&frame, &c1, layout, ciphertext, ciphertext_len));
  if (capacity < frame.c2_len)
    return PROVEC_ERR_CAPACITY;

  /* The output holds the copy of C2 that is first checked and then unmasked. */
  memcpy(message, ciphertext + frame.c2_offset, frame.c2_len);
  uint8_t shared[65];
  TRY(pv_mult(&pv_sm2_table, shared, secret.d, &c1));
  if (PV_VERDICT(is_infinity(shared)) ||
      !PV_VERDICT(sm2_is_authentic(message, frame.c2_len, frame.c3, shared)))
    return PROVEC_ERR_DECRYPT;
  sm2_mask(message, frame.c2_len, shared);
  *message_len = frame.c2_len;
  return PROVEC_OK;
}

provec_status provec_sm2_decrypt(uint8_t *message, size_t *message_len, size_t capacity,
                                 provec_sm2_layout layout, const uint8_t private_key[32],
                                 const uint8_t *ciphertext, size_t ciphertext_len) {
  provec_status status = sm2_decrypt(message, message_len, capacity, layout,
                                     AS_BYTES(private_key, 32), ciphertext, ciphertext_len);
  return pv_leave(zero_sized_on_failure(status, message, message_len, capacity));
}

provec_status provec_sm2_key_decrypt(uint8_t *message, size_t *message_len, size_t capacity,
                                     provec_sm2_layout layout, const provec_sm2_private *key,
                                     const uint8_t *ciphertext, size_t ciphertext_len) {
  provec_status status = sm2_decrypt(message, message_len, capacity, layout, AS_OBJECT(key),
                                     ciphertext, ciphertext_len);
  return pv_leave(zero_sized_on_failure(status, message, message_len, capacity));
}

static provec_status sm2_convert(uint8_t *converted, size_t *converted_len, size_t capacity,
                                 provec_sm2_layout to, provec_sm2_layout from,
                                 const uint8_t *ciphertext, size_t ciphertext_len) {
  if (is_missing(converted, capacity) || !converted_len)
    return PROVEC_ERR_NULL;
  sm2_frame frame;
  pv_point c1;
  TRY(read_frame(&frame, &c1, from, ciphertext, ciphertext_len));
  TRY(pv_sm2_check_room(to, frame.c2_len, capacity));
  memcpy(converted + pv_sm2_c2_place(to), ciphertext + frame.c2_offset, frame.c2_len);
  *converted_len = pv_sm2_put_frame(converted, to, &frame);
  return PROVEC_OK;
}

provec_status provec_sm2_convert(uint8_t *converted, size_t *converted_len, size_t capacity,
                                 provec_sm2_layout to, provec_sm2_layout from,
                                 const uint8_t *ciphertext, size_t ciphertext_len) {
  provec_status status =
      sm2_convert(converted, converted_len, capacity, to, from, ciphertext, ciphertext_len);
  return pv_leave_public(zero_sized_on_failure(status, converted, converted_len, capacity));
}
