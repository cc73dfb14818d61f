/* Encrypts with SM2 in the standard's layout, converts that to OpenSSL's, and decrypts it. */
#include <provec.h>
#include <stdio.h>
#include <stdlib.h>

static void check(provec_status status) {
  if (status != PROVEC_OK) {
    fprintf(stderr, "encrypt: %s\n", provec_strerror(status));
    exit(EXIT_FAILURE);
  }
}

int main(void) {
  static const char message[] = "meet at noon";
  uint8_t private_key[PROVEC_PRIVATE_KEY_BYTES], public_key[PROVEC_PUBLIC_KEY_BYTES];
  check(provec_sm2_keygen(private_key, public_key));

  uint8_t ciphertext[sizeof message + PROVEC_SM2_MAX_OVERHEAD_BYTES], der[sizeof ciphertext];
  size_t ciphertext_len, der_len;
  check(provec_sm2_encrypt(ciphertext, &ciphertext_len, sizeof ciphertext, PROVEC_SM2_C1C3C2,
                           public_key, sizeof public_key, message, sizeof message));
  check(provec_sm2_convert(der, &der_len, sizeof der, PROVEC_SM2_DER, PROVEC_SM2_C1C3C2, ciphertext,
                           ciphertext_len));

  uint8_t plaintext[sizeof der];
  size_t plaintext_len;
  check(provec_sm2_decrypt(plaintext, &plaintext_len, sizeof plaintext, PROVEC_SM2_DER, private_key,
                           der, der_len));
  provec_wipe(private_key, sizeof private_key);
  printf("SM2: decrypted \"%.*s\"\n", (int)plaintext_len, (const char *)plaintext);
  return EXIT_SUCCESS;
}
