/* For Valgrind: makes the named public calls with their secrets marked as uninitialised, so that
 * Memcheck reports each branch and each address that depends on them. */
#include <string.h>
#include <valgrind/memcheck.h>

#include "provec.h"

#define CALL(name, ...)                                                                            \
  if (strcmp(wanted, #name) == 0)                                                                  \
  return provec_##name(__VA_ARGS__)

static provec_status run(const char *wanted) {
  uint8_t secret[7 * 32], known[7 * 32], out[512], p256[65], sm2[65], ciphertext[256];
  size_t length, ciphertext_len;
  provec_status statuses[7];
  provec_sm2_exchange exchange;
  memset(secret, 0x5a, sizeof secret);
  memset(known, 0x33, sizeof known);
  provec_p256_public_key(p256, secret);
  provec_sm2_public_key(sm2, secret);
  provec_sm2_encrypt(ciphertext, &ciphertext_len, sizeof ciphertext, PROVEC_SM2_DER, sm2, 65, known,
                     100);
  (void)VALGRIND_MAKE_MEM_UNDEFINED(secret, sizeof secret);

  CALL(x25519, out, secret, known);
  CALL(x25519_public_key, out, secret);
  CALL(x25519_batch, out, statuses, secret, known, 7);
  CALL(p256_mult, out, &length, secret, p256, 65);
  CALL(p256_base_mult, out, &length, secret);
  CALL(sm2_mult, out, &length, secret, sm2, 65);
  CALL(sm2_base_mult, out, &length, secret);
  CALL(sm3, out, secret, sizeof secret);

  CALL(p256_ecdh, out, secret, p256, 65);
  CALL(p256_sign_digest, out, secret, known, 32);
  CALL(p256_sign_digest_rfc6979, out, secret, known, 32, PROVEC_HASH_SHA512);
  CALL(sm2_sign_digest, out, secret, known);
  CALL(hazardous_sm2_encrypt, out, &length, sizeof out, PROVEC_SM2_C1C3C2, sm2, 65, secret, 100,
       secret);
  CALL(sm2_decrypt, out, &length, sizeof out, PROVEC_SM2_DER, secret, ciphertext, ciphertext_len);
  if (strcmp(wanted, "sm2_exchange_derive") == 0)
    provec_sm2_exchange_start(&exchange, out, PROVEC_SM2_INITIATOR, secret, "A", 1);
  CALL(sm2_exchange_derive, &exchange, out, 32, out + 32, sm2, 65, sm2, 65, "B", 1);

  CALL(sm2_double_mult_vartime, out, &length, secret, sm2, 65, known, sm2, 65);
  return PROVEC_ERR_NULL;
}

int main(int argc, char **argv) {
  provec_status status = PROVEC_OK;
  for (int i = 1; i < argc && status == PROVEC_OK; i++) {
    status = run(argv[i]);
    (void)VALGRIND_MAKE_MEM_DEFINED(&status, sizeof status);
  }
  return (int)status;
}
