/* Hashing a message that is to be signed or verified. ECDSA uses any digest of OpenSSL's. SM2 uses
 * provec's SM3, and starts with the hash Z of an ID and the public key. */
#ifndef PROVEC_OPENSSL_MESSAGE_H
#define PROVEC_OPENSSL_MESSAGE_H

#include "key.h"

#include <openssl/evp.h>

/* It starts zeroed. As in the default provider, the ID is empty until it is set, and outlasts a
 * message. */
struct message {
  enum { MESSAGE_NONE, MESSAGE_BEFORE_Z, MESSAGE_RUNNING } stage;
  EVP_MD_CTX *hash;
  provec_sm3_state sm3;
  uint8_t *id;
  size_t id_len;
};

/* Each function that fails has queued an error. */

bool message_start(struct message *message, const struct family *family, const char *digest,
                   const char *properties, const OSSL_PARAM params[]);
bool message_set_id(struct message *message, const struct family *family, const OSSL_PARAM *id);
bool message_update(struct message *message, const struct key *key, const uint8_t *data,
                    size_t data_len);
bool message_finish(struct message *message, const struct key *key, uint8_t digest[EVP_MAX_MD_SIZE],
                    size_t *digest_len);

/* `copy` must be zeroed, and must be cleared even after a failure. */
bool message_copy(struct message *copy, const struct message *message, const struct family *family);
void message_clear(struct message *message);

#endif
