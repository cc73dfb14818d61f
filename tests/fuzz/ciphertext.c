/* SM2 ciphertexts in each layout: what parses converts to every layout and back unchanged, and
 * decryption refuses what conversion does. Only a compressed C1 changes, by gaining its y. */
#include "fuzz.h"

static void round_trip(provec_sm2_layout from, provec_sm2_layout to, const uint8_t *data,
                       size_t size) {
  size_t room = size + PROVEC_SM2_MAX_OVERHEAD_BYTES, there_len, back_len;
  uint8_t *there = dirty_buffer(room), *back = dirty_buffer(room);
  assert(provec_sm2_convert(there, &there_len, room, to, from, data, size) == PROVEC_OK);
  assert(provec_sm2_convert(back, &back_len, room, from, to, there, there_len) == PROVEC_OK);
  assert(back_len == size && memcmp(back, data, size) == 0);
  free(there);
  free(back);
}

/* `out` is a ciphertext converted to its own layout. */
static void check_rewritten(const uint8_t *out, size_t length, const uint8_t *data, size_t size,
                            provec_sm2_layout layout) {
  if (layout > PROVEC_SM2_C1C2C3 || data[0] == 0x04) {
    assert(length == size && memcmp(out, data, size) == 0);
    return;
  }
  assert(length == size + 32 && out[0] == 0x04 && data[0] == 0x02 + out[64] % 2);
  assert(memcmp(out + 1, data + 1, 32) == 0 && memcmp(out + 65, data + 33, size - 33) == 0);
}

static void try_layout(provec_sm2_layout layout, const uint8_t *data, size_t size) {
  static const uint8_t private_key[32] = {[31] = 7};
  size_t room = size + PROVEC_SM2_MAX_OVERHEAD_BYTES, length = 1;
  uint8_t *out = dirty_buffer(room);
  provec_status parsed = provec_sm2_convert(out, &length, room, layout, layout, data, size);
  assert(parsed == PROVEC_OK || length == 0);
  if (parsed == PROVEC_OK)
    check_rewritten(out, length, data, size, layout);
  for (int to = PROVEC_SM2_C1C3C2; parsed == PROVEC_OK && to <= PROVEC_SM2_DER; to++)
    round_trip(layout, (provec_sm2_layout)to, out, length);

  /* No seed is for this key, and no mutation finds its C3. */
  length = 1;
  provec_status decrypted = provec_sm2_decrypt(out, &length, room, layout, private_key, data, size);
  assert(decrypted == (parsed == PROVEC_OK ? PROVEC_ERR_DECRYPT : parsed) && length == 0);
  free(out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  for (int layout = PROVEC_SM2_C1C3C2; layout <= PROVEC_SM2_DER; layout++)
    try_layout((provec_sm2_layout)layout, data, size);
  return 0;
}
