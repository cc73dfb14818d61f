/* Prepares an SM2 key once, then signs and verifies a batch of messages under it. */
#include <provec.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 3 };

static void check(provec_status status) {
  if (status != PROVEC_OK) {
    fprintf(stderr, "key_objects: %s\n", provec_strerror(status));
    exit(EXIT_FAILURE);
  }
}

int main(void) {
  const provec_bytes messages[COUNT] = {
      {(const uint8_t *)"one", 3}, {(const uint8_t *)"two", 3}, {(const uint8_t *)"three", 5}};
  uint8_t private_key[PROVEC_PRIVATE_KEY_BYTES], public_key[PROVEC_PUBLIC_KEY_BYTES];
  check(provec_sm2_keygen(private_key, public_key));

  /* The signer. The object holds the key, its ID and all that can be worked out ahead. */
  provec_sm2_private signer;
  check(provec_sm2_private_init(&signer, private_key, "alice", 5));
  provec_wipe(private_key, sizeof private_key);

  uint8_t signatures[COUNT * PROVEC_SIGNATURE_BYTES];
  provec_status statuses[COUNT];
  check(provec_sm2_key_sign_batch(signatures, statuses, &signer, messages, COUNT));
  provec_wipe(&signer, sizeof signer);

  /* The verifier gets the public key as bytes, and validates it once. */
  provec_sm2_public alice;
  check(provec_sm2_public_init(&alice, public_key, sizeof public_key, "alice", 5));
  check(provec_sm2_key_verify_vartime(signatures, &alice, "one", 3));
  check(provec_sm2_key_verify_batch_vartime(statuses, signatures, &alice, messages, COUNT));
  printf("SM2: verified %d signatures under one key\n", COUNT);
  return EXIT_SUCCESS;
}
