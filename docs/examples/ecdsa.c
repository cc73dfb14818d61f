/* Signs a message with ECDSA on P-256 and SHA-256, and verifies the signature. */
#include <provec.h>
#include <stdio.h>
#include <stdlib.h>

static void check(provec_status status) {
  if (status != PROVEC_OK) {
    fprintf(stderr, "ecdsa: %s\n", provec_strerror(status));
    exit(EXIT_FAILURE);
  }
}

int main(void) {
  static const char message[] = "abc";
  const size_t length = sizeof message - 1;
  uint8_t private_key[PROVEC_PRIVATE_KEY_BYTES], public_key[PROVEC_PUBLIC_KEY_BYTES];
  uint8_t signature[PROVEC_SIGNATURE_BYTES];
  check(provec_p256_keygen(private_key, public_key));
  check(provec_p256_sign(signature, private_key, message, length, PROVEC_HASH_SHA256));
  provec_wipe(private_key, sizeof private_key);

  check(provec_p256_verify_vartime(signature, public_key, sizeof public_key, message, length,
                                   PROVEC_HASH_SHA256));
  puts("P-256: verified a signature");
  return EXIT_SUCCESS;
}
