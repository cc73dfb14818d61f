/* A key, in two forms: bytes for provec, and a twin that belongs to the default provider.
 *
 * A twin of P-256 costs more than a signature, so a plain key gets one only when it is asked for.
 * Any other key starts as its twin, and its bytes are read from there.
 *
 * As with any key of OpenSSL, threads may share one while none changes it. */
#ifndef PROVEC_OPENSSL_KEY_H
#define PROVEC_OPENSSL_KEY_H

#include "provider.h"

#include <openssl/async.h>
#include <stdatomic.h>

enum key_form {
  KEY_FOREIGN, /* it has no bytes: it is empty, of another curve, or provec could not take it */
  KEY_PLAIN,   /* its bytes say all: the curve is named and every option has its default */
  KEY_SERVED   /* it has bytes, and its twin may have options */
};

struct key {
  const struct family *family;
  atomic_int references;
  enum key_form form;
  void *_Atomic twin;
  /* In OpenSSL's secure heap if there is one, or NULL. It has passed curve->check_secret. */
  uint8_t *secret;
  /* It is uncompressed, and has passed curve->check_point. */
  bool has_point;
  uint8_t point[PROVEC_POINT_BYTES];
};

/* Each function that fails has queued an error. */

struct key *key_new(const struct family *family);

/* Takes over a key of the default provider. Gives NULL for NULL. */
struct key *key_from_twin(const struct family *family, void *twin);

/* Drops a reference. NULL is ignored. */
void key_free(struct key *key);

/* Makes *holder a reference to `key`, and drops the one that it was. Either may be NULL. */
void key_hold(struct key **holder, struct key *key);

/* Gives the key room for a secret. */
bool key_add_secret(struct key *key);

/* Makes the key KEY_FOREIGN. */
void key_drop_bytes(struct key *key);

/* The twin, which is made if need be. The key owns it. */
void *key_twin(const struct key *key);

/* Reads the bytes anew, after a change to the twin. */
bool key_follow_twin(struct key *key);

/* Makes family->blank. */
void *key_new_blank(const struct family *family);

/* Whether the default provider's operations for `family` can take the key's twin. */
bool key_suits(const struct key *key, const struct family *family);

/* An asynchronous job of OpenSSL has 32 KiB of stack and no guard page, and a call on a curve may
 * need as much. There provec only hashes and checks points, which takes a few KiB. */
static inline bool stack_is_ample(void) {
  return ASYNC_get_current_job() == NULL;
}

/* Whether provec can compute with that half of the key, here and now. */

static inline bool key_serves_secret(const struct key *key, const struct family *family) {
  return key && key->family == family && key->secret && stack_is_ample();
}

static inline bool key_serves_point(const struct key *key, const struct family *family) {
  return key && key->family == family && key->has_point && stack_is_ample();
}

#endif
