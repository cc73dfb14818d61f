/* SHA-2 and HMAC, which the library does not export. */
#include "hash/sha2.h"
#include "shim.h"

SHIM void sha256(uint8_t *value, int32_t truncated, const uint8_t *message, size_t length) {
  pv_sha256(value, truncated, message, length);
}

SHIM void sha512(uint8_t *value, int32_t truncated, const uint8_t *message, size_t length) {
  pv_sha512(value, truncated, message, length);
}

SHIM void hmac(uint8_t *mac, uint32_t hash, const uint8_t *key, const uint8_t *message,
               size_t length) {
  pv_hmac(mac, (provec_hash)hash, key, message, length);
}
