/* Reading and writing the frame of an SM2 ciphertext. */
#include "protocol/sm2_layout.h"

#include "protocol/call.h"
#include "protocol/der.h"

static bool is_layout(provec_sm2_layout layout) {
  return layout >= PROVEC_SM2_C1C3C2 && layout <= PROVEC_SM2_DER;
}

static bool is_bare(provec_sm2_layout layout) {
  return layout == PROVEC_SM2_C1C3C2_BARE || layout == PROVEC_SM2_C1C2C3_BARE;
}

/* The length of an uncompressed C1 in a layout other than DER. */
static size_t c1_bytes(provec_sm2_layout layout) {
  return is_bare(layout) ? 64 : 65;
}

static bool c3_comes_last(provec_sm2_layout layout) {
  return layout == PROVEC_SM2_C1C2C3 || layout == PROVEC_SM2_C1C2C3_BARE;
}

/* These two count from the end of C1. */

static size_t c2_offset(provec_sm2_layout layout) {
  return c3_comes_last(layout) ? 0 : 32;
}

static size_t c3_offset(provec_sm2_layout layout, size_t c2_len) {
  return c3_comes_last(layout) ? c2_len : 0;
}

provec_status pv_sm2_check_room(provec_sm2_layout layout, size_t message_len, size_t capacity) {
  if (!is_layout(layout))
    return PROVEC_ERR_LAYOUT;
  if (message_len == 0 || message_len > PROVEC_SM2_MAX_MESSAGE_BYTES)
    return PROVEC_ERR_MESSAGE_LENGTH;
  size_t overhead = layout == PROVEC_SM2_DER ? DER_HEAD_BYTES : c1_bytes(layout) + 32;
  return capacity < message_len + overhead ? PROVEC_ERR_CAPACITY : PROVEC_OK;
}

size_t pv_sm2_c2_place(provec_sm2_layout layout) {
  return layout == PROVEC_SM2_DER ? DER_HEAD_BYTES : c1_bytes(layout) + c2_offset(layout);
}

size_t pv_sm2_put_frame(uint8_t *ciphertext, provec_sm2_layout layout, const sm2_frame *frame) {
  if (layout == PROVEC_SM2_DER) {
    size_t head_len = pv_der_put_head(ciphertext, frame->c1 + 1, frame->c3, frame->c2_len);
    memmove(ciphertext + head_len, ciphertext + DER_HEAD_BYTES, frame->c2_len);
    memset(ciphertext + head_len + frame->c2_len, 0, DER_HEAD_BYTES - head_len);
    return head_len + frame->c2_len;
  }
  memcpy(ciphertext, frame->c1 + 65 - c1_bytes(layout), c1_bytes(layout));
  memcpy(ciphertext + c1_bytes(layout) + c3_offset(layout, frame->c2_len), frame->c3, 32);
  return c1_bytes(layout) + 32 + frame->c2_len;
}

static provec_status get_der_frame(sm2_frame *frame, const uint8_t *ciphertext, size_t length) {
  uint8_t start[DER_HEAD_BYTES];
  copy_padded(start, sizeof start, ciphertext, length);
  frame->c2_offset = pv_der_get_head(frame->c1 + 1, frame->c3, start, length);
  frame->c2_len = length - frame->c2_offset;
  if (frame->c2_offset == 0)
    return PROVEC_ERR_CIPHERTEXT_DER;
  return frame->c2_len == 0 ? PROVEC_ERR_CIPHERTEXT_LENGTH : PROVEC_OK;
}

/* Whether a ciphertext that starts with this byte has a compressed C1. */
static bool is_compressed(uint8_t prefix) {
  return (prefix & 0xfe) == 0x02;
}

provec_status pv_sm2_get_frame(sm2_frame *frame, provec_sm2_layout layout,
                               const uint8_t *ciphertext, size_t ciphertext_len) {
  if (!is_layout(layout))
    return PROVEC_ERR_LAYOUT;
  frame->c1[0] = 0x04;
  frame->c1_len = 65;
  if (layout == PROVEC_SM2_DER)
    return get_der_frame(frame, ciphertext, ciphertext_len);

  size_t prefix_len = is_bare(layout) ? 0 : 1;
  if (prefix_len > 0 && ciphertext_len > 0) {
    frame->c1[0] = ciphertext[0];
    if (is_compressed(frame->c1[0]))
      frame->c1_len = 33;
  }
  size_t c1_end = prefix_len + frame->c1_len - 1, overhead = c1_end + 32;
  if (ciphertext_len <= overhead || ciphertext_len - overhead > PROVEC_SM2_MAX_MESSAGE_BYTES)
    return PROVEC_ERR_CIPHERTEXT_LENGTH;
  frame->c2_offset = c1_end + c2_offset(layout);
  frame->c2_len = ciphertext_len - overhead;
  memcpy(frame->c1 + 1, ciphertext + prefix_len, frame->c1_len - 1);
  memcpy(frame->c3, ciphertext + c1_end + c3_offset(layout, frame->c2_len), 32);
  return frame->c1_len == 33 || frame->c1[0] == 0x04 ? PROVEC_OK : PROVEC_ERR_CIPHERTEXT_PREFIX;
}
