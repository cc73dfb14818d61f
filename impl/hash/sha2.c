/* The SHA-2 hashes by their names. */
#include "hash/sha2.h"

size_t pv_sha2_bytes(provec_hash hash) {
  switch (hash) {
  case PROVEC_HASH_SHA224:
    return 28;
  case PROVEC_HASH_SHA256:
    return 32;
  case PROVEC_HASH_SHA384:
    return 48;
  case PROVEC_HASH_SHA512:
    return 64;
  }
  return 0;
}

void pv_sha2(uint8_t value[SHA2_MAX_BYTES], provec_hash hash, const uint8_t *message,
             size_t message_len) {
  if (hash <= PROVEC_HASH_SHA256)
    pv_sha256(value, hash == PROVEC_HASH_SHA224, message, message_len);
  else
    pv_sha512(value, hash == PROVEC_HASH_SHA384, message, message_len);
}
