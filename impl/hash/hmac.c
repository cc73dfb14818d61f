/* HMAC (RFC 2104) over any SHA-2 hash. */
#include <string.h>

#include "hash/sha2.h"

enum { MAX_BLOCK_BYTES = 128, INNER_PAD = 0x36, OUTER_PAD = 0x5c };

/* H((key xor pad) || message) */
static void keyed_hash(uint8_t value[SHA2_MAX_BYTES], provec_hash hash, const uint8_t *key,
                       uint8_t pad, const uint8_t *message, size_t message_len) {
  size_t size = pv_sha2_bytes(hash), block_bytes = size <= 32 ? 64 : 128;
  uint8_t input[MAX_BLOCK_BYTES + HMAC_MAX_MESSAGE_BYTES];
  memset(input, pad, block_bytes);
  for (size_t i = 0; i < size; i++)
    input[i] ^= key[i];
  memcpy(input + block_bytes, message, message_len);
  pv_sha2(value, hash, input, block_bytes + message_len);
}

void pv_hmac(uint8_t *mac, provec_hash hash, const uint8_t *key, const uint8_t *message,
             size_t message_len) {
  uint8_t inner[SHA2_MAX_BYTES], outer[SHA2_MAX_BYTES];
  keyed_hash(inner, hash, key, INNER_PAD, message, message_len);
  keyed_hash(outer, hash, key, OUTER_PAD, inner, pv_sha2_bytes(hash));
  memcpy(mac, outer, pv_sha2_bytes(hash));
}
