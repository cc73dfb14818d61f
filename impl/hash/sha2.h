/* SHA-2 (FIPS 180-4) for the messages of ECDSA, and HMAC (RFC 2104) for its nonces. */
#ifndef PROVEC_HASH_SHA2_H
#define PROVEC_HASH_SHA2_H

#include "provec.h"

enum { SHA2_MAX_BYTES = 64, HMAC_MAX_MESSAGE_BYTES = 129 };

/* Each writes all eight words of the final hash value; a shorter digest is a prefix of them. With
 * `truncated` set they start from the initial value of SHA-224 and of SHA-384. */
void pv_sha256(uint8_t value[32], int truncated, const uint8_t *message, size_t message_len);
void pv_sha512(uint8_t value[64], int truncated, const uint8_t *message, size_t message_len);

/* The same, by the name of a hash that there is. SHA-224 and SHA-256 write only 32 bytes. */
void pv_sha2(uint8_t value[SHA2_MAX_BYTES], provec_hash hash, const uint8_t *message,
             size_t message_len);

/* The size of a digest, or 0 if there is no such hash. */
size_t pv_sha2_bytes(provec_hash hash);

/* The key and the result have the size of a digest. */
void pv_hmac(uint8_t *mac, provec_hash hash, const uint8_t *key, const uint8_t *message,
             size_t message_len);

#endif
