/* Runs each curve on fresh keys, checks the results, and prints operations a second. */
#include <provec.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BATCH = 64 };

typedef struct {
  uint8_t private_key[32], public_key[65];
} party;

static party alice, bob;
static uint8_t secret[32];
static uint8_t batch_private[BATCH * 32], batch_peer[BATCH * 32], batch_secrets[BATCH * 32];

static void require(provec_status status) {
  if (status != PROVEC_OK) {
    fprintf(stderr, "demo: %s\n", provec_strerror(status));
    exit(EXIT_FAILURE);
  }
}

static void require_equal(const uint8_t a[32], const uint8_t b[32]) {
  if (memcmp(a, b, 32) != 0) {
    fprintf(stderr, "demo: the two sides reached different secrets\n");
    exit(EXIT_FAILURE);
  }
}

/* A real program would never print a secret. */
static void show_agreement(const char *curve, const uint8_t bobs_secret[32]) {
  require_equal(secret, bobs_secret);
  printf("\n%s: Alice and Bob agree on ", curve);
  for (int i = 0; i < 32; i++)
    printf("%02x", secret[i]);
  printf("\n");
}

/* Repeats a call of `items` operations for a fifth of a second of CPU time. */
static void show_speed(const char *what, provec_status (*call)(void), int items) {
  clock_t start = clock(), spent;
  double operations = 0;
  do {
    require(call());
    operations += items;
    spent = clock() - start;
  } while (spent < CLOCKS_PER_SEC / 5);
  printf("  %-28s %7.0f operations a second\n", what, operations * CLOCKS_PER_SEC / (double)spent);
}

static provec_status x25519_single(void) {
  return provec_x25519(secret, alice.private_key, bob.public_key);
}

static provec_status x25519_batch(void) {
  provec_status statuses[BATCH];
  return provec_x25519_batch(batch_secrets, statuses, batch_private, batch_peer, BATCH);
}

static void demo_x25519(void) {
  uint8_t bobs_secret[32];
  require(provec_x25519_keygen(alice.private_key, alice.public_key));
  require(provec_x25519_keygen(bob.private_key, bob.public_key));
  require(x25519_single());
  require(provec_x25519(bobs_secret, bob.private_key, alice.public_key));
  show_agreement("X25519", bobs_secret);
  show_speed("key agreement", x25519_single, 1);

  /* Bob answers 64 clients in one call, and each reaches the same secret alone. */
  uint8_t client_keys[BATCH][32];
  for (size_t i = 0; i < BATCH; i++) {
    require(provec_x25519_keygen(client_keys[i], batch_peer + 32 * i));
    memcpy(batch_private + 32 * i, bob.private_key, 32);
  }
  require(x25519_batch());
  for (size_t i = 0; i < BATCH; i++) {
    require(provec_x25519(secret, client_keys[i], bob.public_key));
    require_equal(secret, batch_secrets + 32 * i);
  }
  show_speed("key agreement, 64 at once", x25519_batch, BATCH);
}

static uint8_t digest[32], signature[PROVEC_SIGNATURE_BYTES];

static provec_status p256_agree(void) {
  return provec_p256_ecdh(secret, alice.private_key, bob.public_key, 65);
}

static provec_status p256_sign(void) {
  return provec_p256_sign_digest(signature, alice.private_key, digest, sizeof digest);
}

static provec_status p256_verify(void) {
  return provec_p256_verify_digest_vartime(signature, alice.public_key, 65, digest, sizeof digest);
}

static void demo_p256(void) {
  uint8_t bobs_secret[32];
  require(provec_p256_keygen(alice.private_key, alice.public_key));
  require(provec_p256_keygen(bob.private_key, bob.public_key));
  require(p256_agree());
  require(provec_p256_ecdh(bobs_secret, bob.private_key, alice.public_key, 65));
  show_agreement("P-256", bobs_secret);
  show_speed("key agreement", p256_agree, 1);
  require(provec_sm3(digest, "hello", 5)); /* any 32-byte digest will do */
  show_speed("signing", p256_sign, 1);
  show_speed("verifying", p256_verify, 1);
}

static uint8_t bobs_sm2_key[32];

/* Both sides of an exchange, with confirmation. */
static provec_status sm2_agree(void) {
  provec_sm2_exchange a, b;
  uint8_t a_ephemeral[65], b_ephemeral[65], a_confirmation[32], b_confirmation[32];
  require(provec_sm2_exchange_start(&a, a_ephemeral, PROVEC_SM2_INITIATOR, alice.private_key,
                                    "Alice", 5));
  require(
      provec_sm2_exchange_start(&b, b_ephemeral, PROVEC_SM2_RESPONDER, bob.private_key, "Bob", 3));
  require(provec_sm2_exchange_derive(&a, secret, 32, a_confirmation, bob.public_key, 65,
                                     b_ephemeral, 65, "Bob", 3));
  require(provec_sm2_exchange_derive(&b, bobs_sm2_key, 32, b_confirmation, alice.public_key, 65,
                                     a_ephemeral, 65, "Alice", 5));
  require(provec_sm2_exchange_confirm(&a, b_confirmation));
  return provec_sm2_exchange_confirm(&b, a_confirmation);
}

static provec_status sm2_sign(void) {
  return provec_sm2_sign_digest(signature, alice.private_key, digest);
}

static provec_status sm2_verify(void) {
  return provec_sm2_verify_digest_vartime(signature, alice.public_key, 65, digest);
}

static void demo_sm2(void) {
  require(provec_sm2_keygen(alice.private_key, alice.public_key));
  require(provec_sm2_keygen(bob.private_key, bob.public_key));
  require(sm2_agree());
  show_agreement("SM2", bobs_sm2_key);
  show_speed("key exchange, one side", sm2_agree, 2);
  require(provec_sm2_digest(digest, alice.public_key, 65, "Alice", 5, "hello", 5));
  show_speed("signing", sm2_sign, 1);
  show_speed("verifying", sm2_verify, 1);
}

int main(void) {
  const char *tier;
  require(provec_tier_get(&tier));
  printf("provec %s, tier: %s\n", PROVEC_VERSION, tier);
  demo_x25519();
  demo_p256();
  demo_sm2();
  return EXIT_SUCCESS;
}
