/* The context of an ECDSA or SM2 signature, and signing or verifying a digest with it.
 *
 * Each has a context of the default provider, which judges and keeps the parameters. If provec
 * serves the key, that one holds only the family's blank key. If not, it does all the work. */
#ifndef PROVEC_OPENSSL_SIGNER_H
#define PROVEC_OPENSSL_SIGNER_H

#include "message.h"

struct signer {
  const struct family *family;
  char *properties;
  void *stock;
  struct key *key;
  bool served;
  struct message message;
};

/* The longest name of a digest that the default provider takes, and then some. */
#define DIGEST_NAME_BYTES 64

/* The name of the digest that was chosen, or an empty string. */
bool signer_digest_name(const struct signer *signer, char name[DIGEST_NAME_BYTES]);

OSSL_FUNC_signature_sign_fn signer_sign;
OSSL_FUNC_signature_verify_fn signer_verify;

#endif
