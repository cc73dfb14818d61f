/* Signs a message that arrives in pieces with SM2, and verifies the signature from its DER. */
#include <provec.h>
#include <stdio.h>
#include <stdlib.h>

static void check(provec_status status) {
  if (status != PROVEC_OK) {
    fprintf(stderr, "sign: %s\n", provec_strerror(status));
    exit(EXIT_FAILURE);
  }
}

int main(void) {
  uint8_t private_key[PROVEC_PRIVATE_KEY_BYTES], public_key[PROVEC_PUBLIC_KEY_BYTES];
  check(provec_sm2_keygen(private_key, public_key));

  /* The signer. For a message that is in memory whole, provec_sm2_sign does this in one call. */
  provec_sm3_state stream;
  uint8_t digest[PROVEC_SM3_BYTES], signature[PROVEC_SIGNATURE_BYTES];
  check(provec_sm2_digest_init(&stream, public_key, sizeof public_key, PROVEC_SM2_DEFAULT_ID,
                               PROVEC_SM2_DEFAULT_ID_BYTES));
  check(provec_sm3_update(&stream, "hello, ", 7));
  check(provec_sm3_update(&stream, "world", 5));
  check(provec_sm3_final(&stream, digest));
  check(provec_sm2_sign_digest(signature, private_key, digest));
  provec_wipe(private_key, sizeof private_key);

  uint8_t der[PROVEC_SIGNATURE_MAX_DER_BYTES];
  size_t der_len;
  check(provec_signature_to_der(der, &der_len, signature));

  /* The verifier. */
  check(provec_signature_from_der(signature, der, der_len));
  check(provec_sm2_verify_vartime(signature, public_key, sizeof public_key, PROVEC_SM2_DEFAULT_ID,
                                  PROVEC_SM2_DEFAULT_ID_BYTES, "hello, world", 12));
  printf("SM2: verified a signature of %zu bytes\n", der_len);
  return EXIT_SUCCESS;
}
