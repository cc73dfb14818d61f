#include "message.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <string.h>

/* OpenSSL takes one byte less than the standard. */
#define MAX_ID_BYTES (PROVEC_SM2_MAX_ID_BYTES - 1)

bool message_start(struct message *message, const struct family *family, const char *digest,
                   const char *properties, const OSSL_PARAM params[]) {
  if (family->curve->id == CURVE_SM2) {
    /* The default provider has refused any other already. */
    if (strcmp(digest, OSSL_DIGEST_NAME_SM3) != 0)
      return FAIL_WITH(family->provider, REASON_HASH, "SM2 takes only SM3, not %s", digest);
    message->stage = MESSAGE_BEFORE_Z;
    return true;
  }
  if (!message->hash)
    message->hash = EVP_MD_CTX_new();
  EVP_MD *method = EVP_MD_fetch(family->provider->library, digest, properties);
  bool started = message->hash && method && EVP_DigestInit_ex2(message->hash, method, params);
  EVP_MD_free(method);
  message->stage = started ? MESSAGE_RUNNING : MESSAGE_NONE;
  return started || FAIL_WITH(family->provider, REASON_HASH, "%s", digest);
}

static bool keep_id(struct message *message, const struct family *family, const void *id,
                    size_t id_len) {
  uint8_t *copy = id_len ? OPENSSL_memdup(id, id_len) : NULL;
  if (id_len && !copy)
    return FAIL(family->provider, REASON_MEMORY);
  OPENSSL_free(message->id);
  message->id = copy;
  message->id_len = id_len;
  return true;
}

bool message_set_id(struct message *message, const struct family *family, const OSSL_PARAM *id) {
  return keep_id(message, family, id->data, id->data_size);
}

/* Z is hashed as late as can be, since the ID may be set after the start. */
static bool make_running(struct message *message, const struct key *key) {
  const struct provider *provider = key->family->provider;
  if (message->stage != MESSAGE_BEFORE_Z)
    return message->stage == MESSAGE_RUNNING || FAIL(provider, REASON_NO_MESSAGE);
  if (!key->has_point)
    return FAIL(provider, REASON_NO_KEY);
  if (message->id_len > MAX_ID_BYTES)
    return FAIL(provider, REASON_ID_LENGTH);
  provec_status status = provec_sm2_digest_init(&message->sm3, key->point, PROVEC_POINT_BYTES,
                                                message->id, message->id_len);
  if (status != PROVEC_OK)
    return FAIL(provider, status);
  message->stage = MESSAGE_RUNNING;
  return true;
}

bool message_update(struct message *message, const struct key *key, const uint8_t *data,
                    size_t data_len) {
  const struct provider *provider = key->family->provider;
  if (!make_running(message, key))
    return false;
  if (message->hash)
    return EVP_DigestUpdate(message->hash, data, data_len) || FAIL(provider, REASON_HASH);
  provec_status status = provec_sm3_update(&message->sm3, data, data_len);
  return status == PROVEC_OK || FAIL(provider, status);
}

bool message_finish(struct message *message, const struct key *key, uint8_t digest[EVP_MAX_MD_SIZE],
                    size_t *digest_len) {
  const struct provider *provider = key->family->provider;
  if (!make_running(message, key))
    return false;
  message->stage = MESSAGE_NONE;
  if (message->hash) {
    unsigned len = 0;
    bool finished = EVP_DigestFinal_ex(message->hash, digest, &len);
    *digest_len = len;
    return finished || FAIL(provider, REASON_HASH);
  }
  *digest_len = PROVEC_SM3_BYTES;
  provec_status status = provec_sm3_final(&message->sm3, digest);
  return status == PROVEC_OK || FAIL(provider, status);
}

bool message_copy(struct message *copy, const struct message *message,
                  const struct family *family) {
  copy->stage = message->stage;
  copy->sm3 = message->sm3;
  if (message->hash && message->stage == MESSAGE_RUNNING) {
    copy->hash = EVP_MD_CTX_new();
    if (!copy->hash || !EVP_MD_CTX_copy_ex(copy->hash, message->hash))
      return FAIL(family->provider, REASON_HASH);
  }
  return keep_id(copy, family, message->id, message->id_len);
}

void message_clear(struct message *message) {
  EVP_MD_CTX_free(message->hash);
  OPENSSL_free(message->id);
  provec_wipe(message, sizeof *message);
}
