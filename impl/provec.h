/* provec: X25519, P-256 and SM2 in vector C. SPDX-License-Identifier: Apache-2.0
 *
 * Every call is safe from any thread and uses no heap. A call that fails zeroes its outputs.
 * Only calls whose names end in _vartime take a time that depends on their secret-sized inputs. */
#ifndef PROVEC_H
#define PROVEC_H

#include <stddef.h>
#include <stdint.h>

#define PROVEC_VERSION "0.1.0"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The result of a call. The numbers never change. */
typedef enum provec_status {
  PROVEC_OK = 0,
  PROVEC_ERR_NULL = 1,             /* a required pointer is NULL */
  PROVEC_ERR_TIER_UNKNOWN = 2,     /* no tier has that name */
  PROVEC_ERR_TIER_UNSUPPORTED = 3, /* this CPU cannot run that tier */
  PROVEC_ERR_ZERO_SECRET = 4,      /* X25519: the peer's key has small order */
  PROVEC_ERR_BATCH_ITEM = 5,       /* at least one item failed; see its status */
  PROVEC_ERR_POINT_PREFIX = 6,     /* the first byte is not one of 00, 02, 03, 04 */
  PROVEC_ERR_POINT_LENGTH = 7,     /* the length does not match the first byte */
  PROVEC_ERR_POINT_RANGE = 8,      /* a coordinate is not below p */
  PROVEC_ERR_POINT_OFF_CURVE = 9,  /* the point is not on the curve */
  PROVEC_ERR_POINT_INFINITY = 10   /* the point at infinity is not allowed here */
} provec_status;

/* A sentence that describes a status. Never NULL. */
const char *provec_strerror(provec_status status);

/* ---- Tiers ----
 *
 * A tier is one build of the kernels: "portable" or "avx2". All tiers give the same results. The
 * first call picks the tier named by the environment variable PROVEC_TIER or, if that is unset or
 * empty, the fastest that the CPU has. If PROVEC_TIER names an unknown or unsupported tier, every
 * call that needs a tier fails with that error until provec_tier_set succeeds. */

/* Gives the name of the tier in use. */
provec_status provec_tier_get(const char **name);

/* Switches the whole process to a tier. On failure the tier stays as it was. */
provec_status provec_tier_set(const char *name);

/* The name of tier number `index`, from slowest to fastest, or NULL past the last. */
const char *provec_tier_name(size_t index);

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

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
