/* Each public call that handles a secret, with that secret concealed. run.py checks that none is
 * missing. Private keys, nonces, randomness and plaintexts are secret, and so is all that follows
 * from them, until the library or this file releases it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "checker.h"
#include "provec.h"

/* Batches of ITEMS end in a part-filled group at every width, and of ITEMS - 6 in a single item.
 * TEXT takes a whole run of the key stream from SM3's lanes, and a part of the next. */
enum { ITEMS = 15, TEXT = 300, ROOM = 512 };

static uint8_t secret[ITEMS * 32], known[ITEMS * 32], refused[ITEMS * 32];
static uint8_t out[ITEMS * 65], other[ITEMS * 65], p256[65], sm2[65];
static provec_bytes p256_keys[ITEMS], sm2_keys[ITEMS], digests[ITEMS];
static provec_status statuses[ITEMS];
static size_t length, lengths[ITEMS];

/* A call that ended early would check less than it seems to. */
static void expect(provec_status expected, provec_status status, const char *name) {
  REVEAL(&status, sizeof status);
  if (status != expected) {
    fprintf(stderr, "provec_%s: %s\n", name, provec_strerror(status));
    exit(EXIT_FAILURE);
  }
}

#define CALL(name, ...) expect(PROVEC_OK, provec_##name(__VA_ARGS__), #name)
#define FAIL(error, name, ...) expect(PROVEC_ERR_##error, provec_##name(__VA_ARGS__), #name)

static void set_inputs(void) {
  memset(secret, 0x5a, sizeof secret);
  memset(known, 0x33, sizeof known);
  memset(refused, 0x5a, sizeof refused);
  memset(refused, 0xff, 32); /* the first is above either order */
  CONCEAL(secret, sizeof secret);
  CONCEAL(refused, sizeof refused);
  CALL(p256_public_key, p256, secret);
  CALL(sm2_public_key, sm2, secret);
  REVEAL(p256, sizeof p256);
  REVEAL(sm2, sizeof sm2);
  for (size_t i = 0; i < ITEMS; i++) {
    p256_keys[i] = (provec_bytes){p256, sizeof p256};
    sm2_keys[i] = (provec_bytes){sm2, sizeof sm2};
    digests[i] = (provec_bytes){known, 32};
  }
}

static void x25519_calls(void) {
  static const uint8_t zero[32];
  CALL(x25519, out, secret, known);
  FAIL(ZERO_SECRET, x25519, out, secret, zero);
  CALL(x25519_public_key, out, secret);
  CALL(x25519_keygen, other, out);
  CALL(montgomery_mult, out, known, secret, secret);
  for (size_t count = ITEMS - 6; count <= ITEMS; count += 6) {
    CALL(x25519_batch, out, statuses, secret, known, count);
    CALL(x25519_public_key_batch, out, secret, count);
    CALL(x25519_keygen_batch, other, out, count);
  }
}

static void p256_calls(void) {
  CALL(p256_keygen, other, out);
  CALL(p256_check_private_key, secret);
  FAIL(PRIVATE_KEY, p256_check_private_key, refused);
  CALL(p256_mult, out, &length, secret, p256, 65);
  CALL(p256_base_mult, out, &length, secret);
  CALL(p256_ecdh, out, secret, p256, 65);
  CALL(p256_sign_digest, out, secret, known, 32);
  for (provec_hash hash = PROVEC_HASH_SHA224; hash <= PROVEC_HASH_SHA512; hash++)
    CALL(p256_sign_digest_rfc6979, out, secret, known, 32, hash);
  CALL(hazardous_p256_sign_digest, out, secret, known, 32, secret);
  FAIL(NONCE, hazardous_p256_sign_digest, out, secret, known, 32, refused);
}

static void sm2_calls(void) {
  CALL(sm2_keygen, other, out);
  CALL(sm2_check_private_key, secret);
  CALL(sm2_mult, out, &length, secret, sm2, 65);
  CALL(sm2_base_mult, out, &length, secret);
  CALL(sm2_sign, out, secret, "A", 1, known, TEXT);
  CALL(sm2_sign_digest, out, secret, known);
  CALL(hazardous_sm2_sign_digest, out, secret, known, secret);
  FAIL(NONCE, hazardous_sm2_sign_digest, out, secret, known, refused);
}

static void batch_calls(void) {
  CALL(p256_ecdh_batch, out, statuses, secret, p256_keys, ITEMS);
  FAIL(BATCH_ITEM, p256_ecdh_batch, out, statuses, refused, p256_keys, ITEMS);
  CALL(p256_mult_batch, out, lengths, statuses, secret, p256_keys, ITEMS);
  CALL(p256_ecdh_batch, out, statuses, secret, p256_keys, ITEMS - 6);
  CALL(sm2_sign_digest_batch, out, statuses, secret, known, ITEMS - 6);
  CALL(sm2_mult_batch, out, lengths, statuses, secret, sm2_keys, ITEMS);
  CALL(p256_sign_digest_batch, out, statuses, secret, digests, ITEMS);
  CALL(sm2_sign_digest_batch, out, statuses, secret, known, ITEMS);
  provec_bytes texts[ITEMS];
  for (int i = 0; i < ITEMS; i++)
    texts[i] = (provec_bytes){secret, TEXT};
  CALL(sm2_digest_batch, out, statuses, sm2_keys, digests, texts, ITEMS);
  CALL(sm2_sign_batch, out, statuses, secret, digests, digests, ITEMS);
  FAIL(BATCH_ITEM, sm2_sign_batch, out, statuses, refused, digests, digests, ITEMS);
  CALL(hazardous_p256_sign_digest_batch, out, statuses, secret, digests, secret, ITEMS);
  CALL(hazardous_sm2_sign_digest_batch, out, statuses, secret, known, secret, ITEMS);
  FAIL(BATCH_ITEM, hazardous_sm2_sign_digest_batch, out, statuses, secret, known, refused, ITEMS);
}

static void encryption_calls(provec_sm2_layout layout) {
  size_t size;
  CALL(sm2_encrypt, out, &size, ROOM, layout, sm2, 65, secret, TEXT);
  CALL(hazardous_sm2_encrypt, out, &size, ROOM, layout, sm2, 65, secret, TEXT, secret);
  REVEAL(out, size);
  CALL(sm2_decrypt, other, &length, ROOM, layout, secret, out, size);
  out[size - 1] ^= 1;
  FAIL(DECRYPT, sm2_decrypt, other, &length, ROOM, layout, secret, out, size);
}

static void exchange_calls(void) {
  provec_sm2_exchange a, b;
  uint8_t from_a[65], from_b[65], a_confirms[32], b_confirms[32];
  CALL(sm2_exchange_start, &a, from_a, PROVEC_SM2_INITIATOR, secret, "A", 1);
  CALL(hazardous_sm2_exchange_start, &b, from_b, PROVEC_SM2_RESPONDER, secret, "B", 1, secret);
  REVEAL(from_a, sizeof from_a);
  REVEAL(from_b, sizeof from_b);
  CALL(sm2_exchange_derive, &a, out, TEXT, a_confirms, sm2, 65, from_b, 65, "B", 1);
  CALL(sm2_exchange_derive, &b, out, TEXT, b_confirms, sm2, 65, from_a, 65, "A", 1);
  CALL(sm2_exchange_confirm, &a, b_confirms);
  FAIL(CONFIRMATION, sm2_exchange_confirm, &b, known);
}

static void p256_object_calls(void) {
  provec_p256_private key;
  provec_p256_public peer;
  FAIL(PRIVATE_KEY, p256_private_init, &key, refused);
  CALL(p256_private_init, &key, secret);
  CALL(p256_public_init, &peer, p256, 65);
  CALL(p256_key_ecdh, out, &key, &peer);
  CALL(p256_key_sign_digest, out, &key, known, 32);
  CALL(p256_key_sign_digest_rfc6979, out, &key, known, 32, PROVEC_HASH_SHA256);
  CALL(p256_key_ecdh_batch, out, statuses, &key, p256_keys, ITEMS);
  CALL(p256_key_sign_digest_batch, out, statuses, &key, digests, ITEMS);
}

static void sm2_object_calls(void) {
  provec_sm2_private key;
  provec_sm2_public peer;
  FAIL(PRIVATE_KEY, sm2_private_init, &key, refused, "A", 1);
  CALL(sm2_private_init, &key, secret, "A", 1);
  CALL(sm2_public_init, &peer, sm2, 65, "B", 1);
  CALL(sm2_key_sign, out, &key, known, TEXT);
  CALL(sm2_key_sign_digest, out, &key, known);
  CALL(sm2_key_sign_batch, out, statuses, &key, digests, ITEMS);
  CALL(sm2_key_sign_digest_batch, out, statuses, &key, known, ITEMS);

  size_t size;
  CALL(sm2_key_encrypt, out, &size, ROOM, PROVEC_SM2_C1C3C2, &peer, secret, TEXT);
  REVEAL(out, size);
  CALL(sm2_key_decrypt, other, &length, ROOM, PROVEC_SM2_C1C3C2, &key, out, size);

  provec_sm2_exchange exchange;
  CALL(sm2_key_exchange_start, &exchange, out, PROVEC_SM2_INITIATOR, &key);
  CALL(sm2_key_exchange_derive, &exchange, out, TEXT, other, &peer, sm2, 65);
}

static void hash_calls(void) {
  provec_sm3_state state;
  CALL(sm3, out, secret, sizeof secret);
  CALL(sm3_init, &state);
  CALL(sm3_update, &state, secret, TEXT);
  CALL(sm3_final, &state, out);
  CALL(sm2_digest, out, sm2, 65, "A", 1, secret, TEXT);
  provec_wipe(out, sizeof out);
}

void make_every_call(void) {
  set_inputs();
  x25519_calls();
  p256_calls();
  sm2_calls();
  batch_calls();
  encryption_calls(PROVEC_SM2_C1C3C2);
  encryption_calls(PROVEC_SM2_DER);
  exchange_calls();
  p256_object_calls();
  sm2_object_calls();
  hash_calls();
}
