/* A private copy of the library, whose getentropy gives the bytes of a script and then fails. */
#include <string.h>
#include <sys/random.h>

#include "provec.h"
#include "shim.h"

static uint8_t script[1024];
static size_t script_len, script_at;

int getentropy(void *out, size_t size) {
  if (size > script_len - script_at)
    return -1;
  memcpy(out, script + script_at, size);
  script_at += size;
  return 0;
}

SHIM void set_entropy(const uint8_t *bytes, size_t length) {
  script_len = length < sizeof script ? length : sizeof script;
  script_at = 0;
  memcpy(script, bytes, script_len);
}

/* Pulls the calls out of the static library. Each brings the others of its file. */
typedef void (*any_call)(void);
__attribute__((used)) static const any_call linked[] = {(any_call)provec_kernel_set,
                                                        (any_call)provec_p256_sign,
                                                        (any_call)provec_x25519_keygen,
                                                        (any_call)provec_x25519_keygen_batch,
                                                        (any_call)provec_p256_keygen,
                                                        (any_call)provec_p256_sign_digest,
                                                        (any_call)provec_sm2_keygen,
                                                        (any_call)provec_sm2_sign,
                                                        (any_call)provec_sm2_encrypt,
                                                        (any_call)provec_sm2_exchange_start,
                                                        (any_call)provec_p256_sign_digest_batch,
                                                        (any_call)provec_sm2_sign_digest_batch};
