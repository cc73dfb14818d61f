/* Signs a SHA-256 digest with ECDSA on P-256, and verifies the signature. */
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
  /* SHA-256 of "abc". Hash the message with any library; provec signs the digest. */
  static const uint8_t digest[32] = {0xba, 0x78, 0x16, 0xbf, 0x8f, 0x01, 0xcf, 0xea,
                                     0x41, 0x41, 0x40, 0xde, 0x5d, 0xae, 0x22, 0x23,
                                     0xb0, 0x03, 0x61, 0xa3, 0x96, 0x17, 0x7a, 0x9c,
                                     0xb4, 0x10, 0xff, 0x61, 0xf2, 0x00, 0x15, 0xad};
  uint8_t private_key[PROVEC_PRIVATE_KEY_BYTES], public_key[PROVEC_PUBLIC_KEY_BYTES];
  uint8_t signature[PROVEC_SIGNATURE_BYTES];
  check(provec_p256_keygen(private_key, public_key));
  check(provec_p256_sign_digest(signature, private_key, digest, sizeof digest));
  provec_wipe(private_key, sizeof private_key);

  check(provec_p256_verify_digest_vartime(signature, public_key, sizeof public_key, digest,
                                          sizeof digest));
  puts("P-256: verified a signature");
  return EXIT_SUCCESS;
}
