/* provec: X25519, P-256 and SM2 in vector C. SPDX-License-Identifier: Apache-2.0
 *
 * Every call is safe from any thread and uses no heap. A call that fails zeroes its outputs.
 * A call needs up to 32 KiB of stack, and a batch call up to PROVEC_STACK_BYTES.
 * Give no secret to a call whose name ends in _vartime. The time of the others depends only on
 * public values. docs/api.md has the conventions that all calls share. */
#ifndef PROVEC_H
#define PROVEC_H

#include <stddef.h>
#include <stdint.h>

#define PROVEC_VERSION "0.1.0"

/* The most stack that any call needs. */
#define PROVEC_STACK_BYTES 65536

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The result of a call. The numbers never change. */
typedef enum provec_status {
  PROVEC_OK = 0,
  PROVEC_ERR_NULL = 1,               /* a required pointer is NULL */
  PROVEC_ERR_TIER_UNKNOWN = 2,       /* no tier has that name */
  PROVEC_ERR_TIER_UNSUPPORTED = 3,   /* this CPU cannot run that tier */
  PROVEC_ERR_ZERO_SECRET = 4,        /* X25519: the peer's key has small order */
  PROVEC_ERR_BATCH_ITEM = 5,         /* at least one item failed; see its status */
  PROVEC_ERR_POINT_PREFIX = 6,       /* the first byte is not one of 00, 02, 03, 04 */
  PROVEC_ERR_POINT_LENGTH = 7,       /* the length does not match the first byte */
  PROVEC_ERR_POINT_RANGE = 8,        /* a coordinate is not below p */
  PROVEC_ERR_POINT_OFF_CURVE = 9,    /* the point is not on the curve */
  PROVEC_ERR_POINT_INFINITY = 10,    /* the point at infinity is not allowed here */
  PROVEC_ERR_RANDOM = 11,            /* the system gave no usable randomness */
  PROVEC_ERR_PRIVATE_KEY = 12,       /* the private key is out of range */
  PROVEC_ERR_NONCE = 13,             /* the nonce is out of range or must be drawn again */
  PROVEC_ERR_BAD_SIGNATURE = 14,     /* the signature does not verify */
  PROVEC_ERR_SIGNATURE_DER = 15,     /* not strict DER of two integers below 2^256 */
  PROVEC_ERR_DIGEST_EMPTY = 16,      /* the digest has no bytes */
  PROVEC_ERR_HASH = 17,              /* not a provec_hash */
  PROVEC_ERR_ID_LENGTH = 18,         /* the SM2 ID is longer than 8191 bytes */
  PROVEC_ERR_MESSAGE_LENGTH = 19,    /* the SM2 plaintext is empty or too long */
  PROVEC_ERR_CAPACITY = 20,          /* the output buffer is too small */
  PROVEC_ERR_LAYOUT = 21,            /* not a provec_sm2_layout */
  PROVEC_ERR_CIPHERTEXT_LENGTH = 22, /* too short or too long to be a ciphertext */
  PROVEC_ERR_CIPHERTEXT_PREFIX = 23, /* the layout needs a first byte of 02, 03 or 04 */
  PROVEC_ERR_CIPHERTEXT_DER = 24,    /* not strict DER of x, y, C3 and C2 */
  PROVEC_ERR_CIPHERTEXT_POINT = 25,  /* C1 is not a point of the curve */
  PROVEC_ERR_DECRYPT = 26,           /* C3 does not match, or the key stream is zero */
  PROVEC_ERR_ROLE = 27,              /* not a provec_sm2_role */
  PROVEC_ERR_KEY_LENGTH = 28,        /* the key to derive is empty or too long */
  PROVEC_ERR_EXCHANGE_ORDER = 29,    /* the exchange is not at that step */
  PROVEC_ERR_EXCHANGE_INFINITY = 30, /* the shared point is the point at infinity */
  PROVEC_ERR_CONFIRMATION = 31,      /* the peer derived another key */
  PROVEC_ERR_OPERATION_UNKNOWN = 32, /* no operation has that name */
  PROVEC_ERR_KERNEL_UNKNOWN = 33,    /* the operation has no kernel of that name */
  PROVEC_ERR_KERNEL_TIER = 34,       /* the kernel needs a later tier */
  PROVEC_ERR_COEFFICIENT_RANGE = 35, /* a curve's coefficient is not below p */
  PROVEC_ERR_SINGULAR_CURVE = 36,    /* a Montgomery curve's coefficient is 2 or -2 */
  PROVEC_ERR_DIGEST_LENGTH = 37,     /* the digest does not have 20, 28, 32, 48 or 64 bytes */
  PROVEC_ERR_KEY_OBJECT = 38         /* the key object is not initialised, or is of another type */
} provec_status;

/* A sentence that describes a status. Never NULL. */
const char *provec_strerror(provec_status status);

/* ---- Tiers ----
 *
 * A tier is a set of instructions that the kernels may use: "portable", "avx2", "avx512" or "ifma".
 * All tiers give the same results. The first call picks the tier named by the environment variable
 * PROVEC_TIER or, if that is unset or empty, the fastest that the machine runs. If PROVEC_TIER
 * names an unknown or unsupported tier, every call that needs a tier fails with that error until
 * provec_tier_set succeeds. */

/* Gives the name of the tier in use. */
provec_status provec_tier_get(const char **name);

/* Switches the whole process to a tier. On failure the tier stays as it was. */
provec_status provec_tier_set(const char *name);

/* The name of tier number `index`, from slowest to fastest, or NULL past the last. */
const char *provec_tier_name(size_t index);

/* ---- Kernels ----
 *
 * An operation, such as "x25519", has several kernels, which all give the same results. Calls use
 * the fastest that the tier has, unless another is set. docs/api.md lists the names. */

/* The name of operation number `index`, or NULL past the last. */
const char *provec_operation_name(size_t index);

/* The name of an operation's kernel number `index`, or NULL past the last or on a bad operation. */
const char *provec_kernel_name(const char *operation, size_t index);

/* Gives the name of the kernel that an operation uses on the tier in use. */
provec_status provec_kernel_get(const char *operation, const char **name);

/* Switches an operation to a kernel for the whole process, or back with the name "default". On a
 * tier too early for that kernel, this call fails, and a choice made before has no effect. */
provec_status provec_kernel_set(const char *operation, const char *name);

/* ---- X25519 (RFC 7748) ----
 *
 * Keys and secrets are 32 bytes. Any 32 bytes are a private key. An output may be the same buffer
 * as an input. */

#define PROVEC_X25519_BYTES 32

/* Derives the public key of a private key. */
provec_status provec_x25519_public_key(uint8_t public_key[32], const uint8_t private_key[32]);

/* Agrees on a secret with a peer. An all-zero secret is PROVEC_ERR_ZERO_SECRET. */
provec_status provec_x25519(uint8_t secret[32], const uint8_t private_key[32],
                            const uint8_t peer_key[32]);

/* provec_x25519 on `count` independent items. Each key array holds count * 32 bytes, and `secrets`
 * may be the same array as either. statuses[i] is the result of item i, and a failed item affects
 * no other. Returns PROVEC_ERR_BATCH_ITEM if any failed. With count 0 no pointer is read. */
provec_status provec_x25519_batch(uint8_t *secrets, provec_status *statuses,
                                  const uint8_t *private_keys, const uint8_t *peer_keys,
                                  size_t count);

/* provec_x25519_public_key on `count` keys. The arrays may be the same. No item can fail. */
provec_status provec_x25519_public_key_batch(uint8_t *public_keys, const uint8_t *private_keys,
                                             size_t count);

/* Draws `count` key pairs from the system's randomness. On failure all are zeroed. */
provec_status provec_x25519_keygen_batch(uint8_t *private_keys, uint8_t *public_keys, size_t count);

/* The u-coordinate of scalar * P on the Montgomery curve B v^2 = u^3 + A u^2 + u modulo 2^255 - 19,
 * for any B, from that of P. The point at infinity gives 0, which is no error here. All are
 * little-endian. The scalar is not clamped, and all its 256 bits count; u is read as by X25519. The
 * coefficient A is public, below the prime, and neither 2 nor -2. */
provec_status provec_montgomery_mult(uint8_t out[32], const uint8_t coefficient[32],
                                     const uint8_t scalar[32], const uint8_t u[32]);

/* ---- Keys ----
 *
 * A P-256 or SM2 private key is 32 big-endian bytes: 1 to n - 1 for P-256, 1 to n - 2 for SM2. A
 * public key is a SEC1 point, accepted compressed (33 bytes) or not (65) and always given
 * uncompressed. Every call validates the keys that it takes; the check calls do only that. */

#define PROVEC_PRIVATE_KEY_BYTES 32
#define PROVEC_PUBLIC_KEY_BYTES 65

/* Draws a key pair from the system's randomness. */
provec_status provec_x25519_keygen(uint8_t private_key[32], uint8_t public_key[32]);
provec_status provec_p256_keygen(uint8_t private_key[32], uint8_t public_key[65]);
provec_status provec_sm2_keygen(uint8_t private_key[32], uint8_t public_key[65]);

/* Derives the public key of a private key. */
provec_status provec_p256_public_key(uint8_t public_key[65], const uint8_t private_key[32]);
provec_status provec_sm2_public_key(uint8_t public_key[65], const uint8_t private_key[32]);

/* PROVEC_ERR_PRIVATE_KEY if the key is out of range. */
provec_status provec_p256_check_private_key(const uint8_t private_key[32]);
provec_status provec_sm2_check_private_key(const uint8_t private_key[32]);

/* PROVEC_ERR_ZERO_SECRET if the key has small order, so that provec_x25519 would refuse it. */
provec_status provec_x25519_check_public_key(const uint8_t public_key[32]);

/* One of the PROVEC_ERR_POINT_ errors unless the key is a finite point of the curve. */
provec_status provec_p256_check_public_key(const uint8_t *public_key, size_t public_key_len);
provec_status provec_sm2_check_public_key(const uint8_t *public_key, size_t public_key_len);

/* Zeroes memory that held a secret, in a way that the optimiser cannot remove. NULL is ignored. */
void provec_wipe(void *memory, size_t size);

/* ---- Signature formats ----
 *
 * The signing and verifying calls of both curves use the raw form: r || s, 32 big-endian bytes
 * each. These two convert it to and from DER's SEQUENCE { INTEGER r, INTEGER s }. */

#define PROVEC_SIGNATURE_BYTES 64
#define PROVEC_SIGNATURE_MAX_DER_BYTES 72

provec_status provec_signature_to_der(uint8_t der[72], size_t *der_len,
                                      const uint8_t signature[64]);

/* Accepts exactly what provec_signature_to_der can give; all else is PROVEC_ERR_SIGNATURE_DER. */
provec_status provec_signature_from_der(uint8_t signature[64], const uint8_t *der, size_t der_len);

/* ---- ECDH (SP 800-56A) ----
 *
 * The secret is the x-coordinate of the shared point, which may be all zero. Pass it through a KDF.
 * On SM2 this is the plain ECDH of RFC 8998, and not the key exchange of GB/T 32918.3. */

provec_status provec_p256_ecdh(uint8_t secret[32], const uint8_t private_key[32],
                               const uint8_t *peer_key, size_t peer_key_len);
provec_status provec_sm2_ecdh(uint8_t secret[32], const uint8_t private_key[32],
                              const uint8_t *peer_key, size_t peer_key_len);

/* ---- ECDSA on P-256 (FIPS 186-5) ----
 *
 * A call with "digest" in its name takes the digest of a message, never the message: 20, 28, 32, 48
 * or 64 bytes, of which the leftmost 32 count. Signing gives s from either half of its range, and
 * verifying accepts both. */

typedef enum provec_hash {
  PROVEC_HASH_SHA224 = 1,
  PROVEC_HASH_SHA256 = 2,
  PROVEC_HASH_SHA384 = 3,
  PROVEC_HASH_SHA512 = 4
} provec_hash;

/* Signs with a hedged nonce: a hash of fresh randomness, the key and the digest. That is no method
 * of FIPS 186-5, though any verifier accepts the result. */
provec_status provec_p256_sign_digest(uint8_t signature[64], const uint8_t private_key[32],
                                      const uint8_t *digest, size_t digest_len);

/* Signs with RFC 6979's deterministic nonce. Name the hash that made the digest. */
provec_status provec_p256_sign_digest_rfc6979(uint8_t signature[64], const uint8_t private_key[32],
                                              const uint8_t *digest, size_t digest_len,
                                              provec_hash hash);

/* PROVEC_OK if the signature is valid and PROVEC_ERR_BAD_SIGNATURE if it is not. Any other status
 * is about another argument, and also means that nothing was verified. */
provec_status provec_p256_verify_digest_vartime(const uint8_t signature[64],
                                                const uint8_t *public_key, size_t public_key_len,
                                                const uint8_t *digest, size_t digest_len);

/* These hash a message, of fewer than 2^61 bytes, and then do as provec_p256_sign_digest and
 * provec_p256_verify_digest_vartime do. */
provec_status provec_p256_sign(uint8_t signature[64], const uint8_t private_key[32],
                               const void *message, size_t message_len, provec_hash hash);
provec_status provec_p256_verify_vartime(const uint8_t signature[64], const uint8_t *public_key,
                                         size_t public_key_len, const void *message,
                                         size_t message_len, provec_hash hash);

/* Gives the signature with the smaller of s and n - s, for a verifier that wants the lower half. It
 * is valid just if the given one is. An r or s outside 1 to n - 1 is PROVEC_ERR_BAD_SIGNATURE.
 * `out` may be `signature`. */
provec_status provec_p256_normalize_s(uint8_t out[64], const uint8_t signature[64]);

/* ---- SM3 (GB/T 32905) ---- */

#define PROVEC_SM3_BYTES 32

/* A hash in progress, of fewer than 2^61 bytes. The fields are private; a copy forks the hash. */
typedef struct provec_sm3_state {
  uint32_t chain[8];
  uint64_t length;
  uint8_t block[64];
} provec_sm3_state;

provec_status provec_sm3(uint8_t digest[32], const void *message, size_t message_len);

provec_status provec_sm3_init(provec_sm3_state *state);
provec_status provec_sm3_update(provec_sm3_state *state, const void *data, size_t data_len);

/* Gives the digest, and leaves the state wiped and as provec_sm3_init does. */
provec_status provec_sm3_final(provec_sm3_state *state, uint8_t digest[32]);

/* ---- SM2 signatures (GB/T 32918.2) ----
 *
 * What is signed is the digest e = SM3(Z || message), where Z binds the signer's ID and public key.
 * Both sides must use the same ID. An empty ID is the empty ID, not the default. Nonces are hedged,
 * and the verifying calls answer as provec_p256_verify_digest_vartime does. */

#define PROVEC_SM2_DEFAULT_ID "1234567812345678"
#define PROVEC_SM2_DEFAULT_ID_BYTES 16
#define PROVEC_SM2_MAX_ID_BYTES 8191

/* Derives the public key for Z on each call. A key object saves that. */
provec_status provec_sm2_sign(uint8_t signature[64], const uint8_t private_key[32], const void *id,
                              size_t id_len, const void *message, size_t message_len);

provec_status provec_sm2_verify_vartime(const uint8_t signature[64], const uint8_t *public_key,
                                        size_t public_key_len, const void *id, size_t id_len,
                                        const void *message, size_t message_len);

/* Gives e for a whole message. */
provec_status provec_sm2_digest(uint8_t digest[32], const uint8_t *public_key,
                                size_t public_key_len, const void *id, size_t id_len,
                                const void *message, size_t message_len);

/* Starts e for a stream: feed the message to provec_sm3_update, and provec_sm3_final gives e. */
provec_status provec_sm2_digest_init(provec_sm3_state *state, const uint8_t *public_key,
                                     size_t public_key_len, const void *id, size_t id_len);

provec_status provec_sm2_sign_digest(uint8_t signature[64], const uint8_t private_key[32],
                                     const uint8_t digest[32]);

provec_status provec_sm2_verify_digest_vartime(const uint8_t signature[64],
                                               const uint8_t *public_key, size_t public_key_len,
                                               const uint8_t digest[32]);

/* ---- SM2 encryption (GB/T 32918.4) ----
 *
 * A ciphertext holds a point C1, the masked message C2 and a hash C3. Its layout is never guessed.
 * Where a layout starts with 04, a compressed C1 (02 or 03 || x) is read too, but never written.
 * `capacity` is the size of the output buffer, which must not overlap an input. */

typedef enum provec_sm2_layout {
  PROVEC_SM2_C1C3C2 = 1,      /* 04 || x || y || C3 || C2, as in the standard */
  PROVEC_SM2_C1C2C3 = 2,      /* 04 || x || y || C2 || C3 */
  PROVEC_SM2_C1C3C2_BARE = 3, /* x || y || C3 || C2 */
  PROVEC_SM2_C1C2C3_BARE = 4, /* x || y || C2 || C3 */
  PROVEC_SM2_DER = 5          /* SEQUENCE { x, y, C3, C2 }, as OpenSSL writes it */
} provec_sm2_layout;

/* In any layout, a ciphertext is at most this much longer than its message. */
#define PROVEC_SM2_MAX_OVERHEAD_BYTES 116
#define PROVEC_SM2_MAX_MESSAGE_BYTES 0xffffff00

/* The message must not be empty. The capacity must exceed its length by 96 for the bare layouts, by
 * 97 for the two others and by PROVEC_SM2_MAX_OVERHEAD_BYTES for DER. */
provec_status provec_sm2_encrypt(uint8_t *ciphertext, size_t *ciphertext_len, size_t capacity,
                                 provec_sm2_layout layout, const uint8_t *public_key,
                                 size_t public_key_len, const void *message, size_t message_len);

/* Writes no byte of the message until C3 has matched. A capacity of ciphertext_len is enough. */
provec_status provec_sm2_decrypt(uint8_t *message, size_t *message_len, size_t capacity,
                                 provec_sm2_layout layout, const uint8_t private_key[32],
                                 const uint8_t *ciphertext, size_t ciphertext_len);

/* Rewrites a ciphertext in another layout, and needs the capacity that provec_sm2_encrypt would.
 * It checks that C1 is on the curve, but without the key it cannot tell C2 from C3. */
provec_status provec_sm2_convert(uint8_t *converted, size_t *converted_len, size_t capacity,
                                 provec_sm2_layout to, provec_sm2_layout from,
                                 const uint8_t *ciphertext, size_t ciphertext_len);

/* ---- SM2 key exchange (GB/T 32918.3) ----
 *
 * Each side calls start and sends its ephemeral key, calls derive and sends its confirmation, then
 * calls confirm. Only after confirm is it known that the peer holds the same key. */

typedef enum provec_sm2_role { PROVEC_SM2_INITIATOR = 1, PROVEC_SM2_RESPONDER = 2 } provec_sm2_role;

#define PROVEC_SM2_CONFIRMATION_BYTES 32

/* One side of one exchange. The fields are private. Any failure wipes it, and so does confirm; pass
 * an abandoned one to provec_wipe. Never copy it, which would reuse the ephemeral key. */
typedef struct provec_sm2_exchange {
  uint32_t stage;
  uint32_t role;
  uint8_t secret[32];
  uint8_t identity[32];
  uint8_t ephemeral[64];
} provec_sm2_exchange;

provec_status provec_sm2_exchange_start(provec_sm2_exchange *exchange, uint8_t ephemeral_key[65],
                                        provec_sm2_role role, const uint8_t private_key[32],
                                        const void *id, size_t id_len);

/* Gives a key of 1 to PROVEC_SM2_MAX_MESSAGE_BYTES bytes, and the confirmation to send: S_A from
 * the initiator, S_B from the responder. */
provec_status provec_sm2_exchange_derive(provec_sm2_exchange *exchange, uint8_t *key,
                                         size_t key_len, uint8_t confirmation[32],
                                         const uint8_t *peer_key, size_t peer_key_len,
                                         const uint8_t *peer_ephemeral_key,
                                         size_t peer_ephemeral_key_len, const void *peer_id,
                                         size_t peer_id_len);

/* Checks the peer's confirmation. On PROVEC_ERR_CONFIRMATION, discard the key. */
provec_status provec_sm2_exchange_confirm(provec_sm2_exchange *exchange,
                                          const uint8_t peer_confirmation[32]);

/* ---- HAZARDOUS: the caller's nonce ----
 *
 * For known-answer tests only. A nonce that is repeated, biased or known in part gives away the
 * private key or the message. Each call is its namesake above with the nonce as a last argument:
 * 32 big-endian bytes, 1 to n - 1. One that the standard would draw again is PROVEC_ERR_NONCE. An
 * ECDSA digest may here have any length but 0. */

provec_status provec_hazardous_p256_sign_digest(uint8_t signature[64],
                                                const uint8_t private_key[32],
                                                const uint8_t *digest, size_t digest_len,
                                                const uint8_t nonce[32]);

provec_status provec_hazardous_sm2_sign_digest(uint8_t signature[64], const uint8_t private_key[32],
                                               const uint8_t digest[32], const uint8_t nonce[32]);

provec_status provec_hazardous_sm2_encrypt(uint8_t *ciphertext, size_t *ciphertext_len,
                                           size_t capacity, provec_sm2_layout layout,
                                           const uint8_t *public_key, size_t public_key_len,
                                           const void *message, size_t message_len,
                                           const uint8_t nonce[32]);

provec_status provec_hazardous_sm2_exchange_start(provec_sm2_exchange *exchange,
                                                  uint8_t ephemeral_key[65], provec_sm2_role role,
                                                  const uint8_t private_key[32], const void *id,
                                                  size_t id_len, const uint8_t nonce[32]);

/* ---- Points of P-256 and SM2 ----
 *
 * A point is given in SEC1 form, either 04 || x || y or compressed as 02 or 03 || x, and is always
 * validated. A result is 04 || x || y. The multiplications also take and give the point at
 * infinity, as the single byte 00: *out_len is 1 for it and otherwise 65. A scalar is any 32 bytes,
 * big-endian. Points count as public. `out` may overlap any input. */

#define PROVEC_POINT_BYTES 65
#define PROVEC_SCALAR_BYTES 32

/* Validates a point and gives it uncompressed. Infinity is PROVEC_ERR_POINT_INFINITY. */
provec_status provec_p256_decode_point(uint8_t out[65], const uint8_t *point, size_t point_len);
provec_status provec_sm2_decode_point(uint8_t out[65], const uint8_t *point, size_t point_len);

/* scalar * point, in a time that does not depend on the scalar. */
provec_status provec_p256_mult(uint8_t out[65], size_t *out_len, const uint8_t scalar[32],
                               const uint8_t *point, size_t point_len);
provec_status provec_sm2_mult(uint8_t out[65], size_t *out_len, const uint8_t scalar[32],
                              const uint8_t *point, size_t point_len);

/* scalar * G for the curve's generator G, in a time that does not depend on the scalar. */
provec_status provec_p256_base_mult(uint8_t out[65], size_t *out_len, const uint8_t scalar[32]);
provec_status provec_sm2_base_mult(uint8_t out[65], size_t *out_len, const uint8_t scalar[32]);

/* u * p + v * q. The time depends on every input, so none may be secret. */
provec_status provec_p256_double_mult_vartime(uint8_t out[65], size_t *out_len, const uint8_t u[32],
                                              const uint8_t *p, size_t p_len, const uint8_t v[32],
                                              const uint8_t *q, size_t q_len);
provec_status provec_sm2_double_mult_vartime(uint8_t out[65], size_t *out_len, const uint8_t u[32],
                                             const uint8_t *p, size_t p_len, const uint8_t v[32],
                                             const uint8_t *q, size_t q_len);

/* ---- Batches on P-256 and SM2 ----
 *
 * Each call is its namesake above on `count` independent items, which may all have different keys.
 * An argument of a fixed size becomes `count` of them end to end, and one with a length becomes an
 * array of provec_bytes. statuses[i] and the output of item i are what the single call would give,
 * and a failed item affects no other. A call returns PROVEC_ERR_BATCH_ITEM if any item failed. With
 * count 0 no pointer is read. No output may overlap an input. */

typedef struct provec_bytes {
  const uint8_t *data;
  size_t len;
} provec_bytes;

provec_status provec_p256_ecdh_batch(uint8_t *secrets, provec_status *statuses,
                                     const uint8_t *private_keys, const provec_bytes *peer_keys,
                                     size_t count);
provec_status provec_sm2_ecdh_batch(uint8_t *secrets, provec_status *statuses,
                                    const uint8_t *private_keys, const provec_bytes *peer_keys,
                                    size_t count);

/* Each item has 65 bytes of `out`. */
provec_status provec_p256_mult_batch(uint8_t *out, size_t *out_lens, provec_status *statuses,
                                     const uint8_t *scalars, const provec_bytes *points,
                                     size_t count);
provec_status provec_sm2_mult_batch(uint8_t *out, size_t *out_lens, provec_status *statuses,
                                    const uint8_t *scalars, const provec_bytes *points,
                                    size_t count);

provec_status provec_p256_sign_digest_batch(uint8_t *signatures, provec_status *statuses,
                                            const uint8_t *private_keys,
                                            const provec_bytes *digests, size_t count);
provec_status provec_sm2_sign_digest_batch(uint8_t *signatures, provec_status *statuses,
                                           const uint8_t *private_keys, const uint8_t *digests,
                                           size_t count);

/* Returns PROVEC_OK only if every signature is valid. */
provec_status provec_p256_verify_digest_batch_vartime(provec_status *statuses,
                                                      const uint8_t *signatures,
                                                      const provec_bytes *public_keys,
                                                      const provec_bytes *digests, size_t count);
provec_status provec_sm2_verify_digest_batch_vartime(provec_status *statuses,
                                                     const uint8_t *signatures,
                                                     const provec_bytes *public_keys,
                                                     const uint8_t *digests, size_t count);

/* provec_sm2_digest, provec_sm2_sign and provec_sm2_verify_vartime, with an ID and a message for
 * each item. Signing derives each public key for Z. If you have those, it is faster to make the
 * digests and sign them. */
provec_status provec_sm2_digest_batch(uint8_t *digests, provec_status *statuses,
                                      const provec_bytes *public_keys, const provec_bytes *ids,
                                      const provec_bytes *messages, size_t count);
provec_status provec_sm2_sign_batch(uint8_t *signatures, provec_status *statuses,
                                    const uint8_t *private_keys, const provec_bytes *ids,
                                    const provec_bytes *messages, size_t count);
provec_status provec_sm2_verify_batch_vartime(provec_status *statuses, const uint8_t *signatures,
                                              const provec_bytes *public_keys,
                                              const provec_bytes *ids, const provec_bytes *messages,
                                              size_t count);

/* HAZARDOUS, as above: for known-answer tests only. */
provec_status provec_hazardous_p256_sign_digest_batch(uint8_t *signatures, provec_status *statuses,
                                                      const uint8_t *private_keys,
                                                      const provec_bytes *digests,
                                                      const uint8_t *nonces, size_t count);
provec_status provec_hazardous_sm2_sign_digest_batch(uint8_t *signatures, provec_status *statuses,
                                                     const uint8_t *private_keys,
                                                     const uint8_t *digests, const uint8_t *nonces,
                                                     size_t count);

/* ---- Key objects of P-256 and SM2 ----
 *
 * An object holds a key that has been validated once, with what can be worked out ahead. It lives
 * in the caller's memory, and calls only read it, so threads may share one while none changes it.
 * It may be copied, but it is no format: store and send keys as bytes. Pass a private one to
 * provec_wipe when done.
 *
 * Read `point`, the public key as 65 bytes, and pass `&key.public_key` where a public object is
 * wanted. The other fields are private, and none may be written. An object that is zeroed, as a
 * failed init leaves it, is PROVEC_ERR_KEY_OBJECT. */

typedef struct provec_p256_public {
  uint8_t tag[8];
  uint8_t point[65];
} provec_p256_public;

typedef struct provec_p256_private {
  uint8_t tag[8];
  uint8_t secret[32];
  provec_p256_public public_key;
} provec_p256_private;

/* An SM2 object is bound to one ID, which signatures of messages and key exchanges then use. */
typedef struct provec_sm2_public {
  uint8_t tag[8];
  uint8_t point[65];
  uint8_t identity[32];
} provec_sm2_public;

typedef struct provec_sm2_private {
  uint8_t tag[8];
  uint8_t secret[32];
  uint8_t factor[32];
  provec_sm2_public public_key;
} provec_sm2_private;

provec_status provec_p256_public_init(provec_p256_public *key, const uint8_t *public_key,
                                      size_t public_key_len);
provec_status provec_p256_private_init(provec_p256_private *key, const uint8_t private_key[32]);
provec_status provec_sm2_public_init(provec_sm2_public *key, const uint8_t *public_key,
                                     size_t public_key_len, const void *id, size_t id_len);
provec_status provec_sm2_private_init(provec_sm2_private *key, const uint8_t private_key[32],
                                      const void *id, size_t id_len);

/* Each call with "key_" in its name is the call without it, on objects in place of bytes and IDs.
 */

provec_status provec_p256_key_ecdh(uint8_t secret[32], const provec_p256_private *key,
                                   const provec_p256_public *peer_key);
provec_status provec_p256_key_sign(uint8_t signature[64], const provec_p256_private *key,
                                   const void *message, size_t message_len, provec_hash hash);
provec_status provec_p256_key_sign_digest(uint8_t signature[64], const provec_p256_private *key,
                                          const uint8_t *digest, size_t digest_len);
provec_status provec_p256_key_sign_digest_rfc6979(uint8_t signature[64],
                                                  const provec_p256_private *key,
                                                  const uint8_t *digest, size_t digest_len,
                                                  provec_hash hash);
provec_status provec_p256_key_verify_vartime(const uint8_t signature[64],
                                             const provec_p256_public *key, const void *message,
                                             size_t message_len, provec_hash hash);
provec_status provec_p256_key_verify_digest_vartime(const uint8_t signature[64],
                                                    const provec_p256_public *key,
                                                    const uint8_t *digest, size_t digest_len);

provec_status provec_sm2_key_ecdh(uint8_t secret[32], const provec_sm2_private *key,
                                  const provec_sm2_public *peer_key);
provec_status provec_sm2_key_sign(uint8_t signature[64], const provec_sm2_private *key,
                                  const void *message, size_t message_len);
provec_status provec_sm2_key_sign_digest(uint8_t signature[64], const provec_sm2_private *key,
                                         const uint8_t digest[32]);
provec_status provec_sm2_key_verify_vartime(const uint8_t signature[64],
                                            const provec_sm2_public *key, const void *message,
                                            size_t message_len);
provec_status provec_sm2_key_verify_digest_vartime(const uint8_t signature[64],
                                                   const provec_sm2_public *key,
                                                   const uint8_t digest[32]);
provec_status provec_sm2_key_digest_init(provec_sm3_state *state, const provec_sm2_public *key);
provec_status provec_sm2_key_encrypt(uint8_t *ciphertext, size_t *ciphertext_len, size_t capacity,
                                     provec_sm2_layout layout, const provec_sm2_public *key,
                                     const void *message, size_t message_len);
provec_status provec_sm2_key_decrypt(uint8_t *message, size_t *message_len, size_t capacity,
                                     provec_sm2_layout layout, const provec_sm2_private *key,
                                     const uint8_t *ciphertext, size_t ciphertext_len);
provec_status provec_sm2_key_exchange_start(provec_sm2_exchange *exchange,
                                            uint8_t ephemeral_key[65], provec_sm2_role role,
                                            const provec_sm2_private *key);
provec_status provec_sm2_key_exchange_derive(provec_sm2_exchange *exchange, uint8_t *key,
                                             size_t key_len, uint8_t confirmation[32],
                                             const provec_sm2_public *peer_key,
                                             const uint8_t *peer_ephemeral_key,
                                             size_t peer_ephemeral_key_len);

/* Batches under one key. */

provec_status provec_p256_key_ecdh_batch(uint8_t *secrets, provec_status *statuses,
                                         const provec_p256_private *key,
                                         const provec_bytes *peer_keys, size_t count);
provec_status provec_p256_key_sign_digest_batch(uint8_t *signatures, provec_status *statuses,
                                                const provec_p256_private *key,
                                                const provec_bytes *digests, size_t count);
provec_status provec_p256_key_verify_digest_batch_vartime(provec_status *statuses,
                                                          const uint8_t *signatures,
                                                          const provec_p256_public *key,
                                                          const provec_bytes *digests,
                                                          size_t count);

provec_status provec_sm2_key_ecdh_batch(uint8_t *secrets, provec_status *statuses,
                                        const provec_sm2_private *key,
                                        const provec_bytes *peer_keys, size_t count);
provec_status provec_sm2_key_sign_batch(uint8_t *signatures, provec_status *statuses,
                                        const provec_sm2_private *key, const provec_bytes *messages,
                                        size_t count);
provec_status provec_sm2_key_sign_digest_batch(uint8_t *signatures, provec_status *statuses,
                                               const provec_sm2_private *key,
                                               const uint8_t *digests, size_t count);
provec_status provec_sm2_key_verify_batch_vartime(provec_status *statuses,
                                                  const uint8_t *signatures,
                                                  const provec_sm2_public *key,
                                                  const provec_bytes *messages, size_t count);
provec_status provec_sm2_key_verify_digest_batch_vartime(provec_status *statuses,
                                                         const uint8_t *signatures,
                                                         const provec_sm2_public *key,
                                                         const uint8_t *digests, size_t count);

/* ---- Prepared public keys of P-256 and SM2 ----
 *
 * A prepared key is a public object with a table of its multiples, 88 KiB in all. It verifies about
 * three times as fast, and making it takes as long as some tens of verifications. The rules of key
 * objects hold for it: pass `&prepared.public_key` to any other call. One that is zeroed, or is of
 * the other curve, is PROVEC_ERR_KEY_OBJECT. The table is trusted, so never read one from a file.
 */

typedef struct provec_p256_prepared {
  uint8_t tag[8];
  provec_p256_public public_key;
  uint64_t table[44][32][8];
} provec_p256_prepared;

typedef struct provec_sm2_prepared {
  uint8_t tag[8];
  provec_sm2_public public_key;
  uint64_t table[44][32][8];
} provec_sm2_prepared;

/* Each copies `key`, which may be `&prepared->public_key`. */
provec_status provec_p256_prepared_init(provec_p256_prepared *prepared,
                                        const provec_p256_public *key);
provec_status provec_sm2_prepared_init(provec_sm2_prepared *prepared, const provec_sm2_public *key);

/* Each gives what the call with "key_" in place of "prepared_" gives. */
provec_status provec_p256_prepared_verify_vartime(const uint8_t signature[64],
                                                  const provec_p256_prepared *key,
                                                  const void *message, size_t message_len,
                                                  provec_hash hash);
provec_status provec_p256_prepared_verify_digest_vartime(const uint8_t signature[64],
                                                         const provec_p256_prepared *key,
                                                         const uint8_t *digest, size_t digest_len);
provec_status provec_sm2_prepared_verify_vartime(const uint8_t signature[64],
                                                 const provec_sm2_prepared *key,
                                                 const void *message, size_t message_len);
provec_status provec_sm2_prepared_verify_digest_vartime(const uint8_t signature[64],
                                                        const provec_sm2_prepared *key,
                                                        const uint8_t digest[32]);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
