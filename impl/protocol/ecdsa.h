/* ECDSA's digests. On failure `e` is zeros. */
#ifndef PROVEC_PROTOCOL_ECDSA_H
#define PROVEC_PROTOCOL_ECDSA_H

#include "provec.h"

/* e, the number in the leftmost 256 bits of a digest. */
provec_status pv_digest_to_number(uint8_t e[32], const uint8_t *digest, size_t digest_len);

/* The same for the output of a hash. Other bytes may be a message, whose end would go unsigned. */
provec_status pv_hash_to_number(uint8_t e[32], const uint8_t *digest, size_t len);

/* The same for the digest of a message. */
provec_status pv_message_to_number(uint8_t e[32], const uint8_t *message, size_t message_len,
                                   provec_hash hash);

#endif
