/* A curve as the protocols see it, and what they do alike on both.
 *
 * A scalar is 32 big-endian bytes. A point is 65 bytes: 04, x and y, or zeros for infinity. */
#ifndef PROVEC_PROTOCOL_GROUP_H
#define PROVEC_PROTOCOL_GROUP_H

#include "modular/modular.h"
#include "protocol/common.h"
#include "weierstrass/curve.h"

/* How many scalars a call draws from the system, and how many nonces a signature derives, before it
 * gives up. One is unusable with probability 2^-31 at most, or 2^-8 if it encrypts a single byte.
 */
enum { MAX_DRAWS = 16, MAX_NONCES = 5 };

/* One attempt at a signature of the digest e with the valid key d. Gives PROVEC_ERR_NONCE and zeros
 * if k is out of range or must be drawn again. It reads all inputs before it writes. */
typedef provec_status sign_attempt(uint8_t signature[64], const uint8_t d[32], const uint8_t e[32],
                                   const uint8_t k[32]);

typedef struct {
  const pv_modulus *n;
  const uint8_t *generator;
  const curve_kernels *const *kernels; /* by tier */
  bool refuses_last_key;               /* SM2 divides by 1 + d, so n - 1 is no key */
  provec_status (*decode)(uint8_t out[65], const uint8_t *point, size_t point_len);
  provec_status (*base_mult)(uint8_t out[65], size_t *out_len, const uint8_t k[32]);
  provec_status (*mult)(uint8_t out[65], size_t *out_len, const uint8_t k[32], const uint8_t *point,
                        size_t point_len);
  provec_status (*double_mult_vartime)(uint8_t out[65], size_t *out_len, const uint8_t u[32],
                                       const uint8_t *p, size_t p_len, const uint8_t v[32],
                                       const uint8_t *q, size_t q_len);
  void (*hash)(uint8_t digest[32], const uint8_t *message, size_t message_len); /* for hedging */
  sign_attempt *attempt;
} protocol_group;

extern const protocol_group pv_p256, pv_sm2;

static const uint8_t scalar_one[32] = {[31] = 1};

static inline bool is_infinity(const uint8_t point[65]) {
  return point[0] == 0;
}

static inline provec_status group_base_mult(const protocol_group *group, uint8_t out[65],
                                            const uint8_t k[32]) {
  size_t length;
  return group->base_mult(out, &length, k);
}

/* These two follow a successful decoding, after which they cannot fail. If one did, it would give
 * zeros, and every caller refuses infinity. */

static inline void group_mult(const protocol_group *group, uint8_t out[65], const uint8_t k[32],
                              const uint8_t point[65]) {
  size_t length;
  (void)group->mult(out, &length, k, point, 65);
}

static inline void group_double_mult_vartime(const protocol_group *group, uint8_t out[65],
                                             const uint8_t u[32], const uint8_t p[65],
                                             const uint8_t v[32], const uint8_t q[65]) {
  size_t length;
  (void)group->double_mult_vartime(out, &length, u, p, 65, v, q, 65);
}

/* out = u * G + v * q, with the kernel that is set for verification. Likewise, it gives zeros if
 * there is no tier or q is infinity. */
void pv_verify_mult_vartime(const protocol_group *group, uint8_t out[65], const uint8_t u[32],
                            const uint8_t v[32], const uint8_t q[65]);

/* Fills 32 bytes from the system's generator. */
provec_status pv_random(uint8_t out[32]);

provec_status pv_check_private_key(const protocol_group *group, const uint8_t d[32]);

/* Copies a caller's private key to d, and checks the copy. */
provec_status pv_take_private_key(const protocol_group *group, uint8_t d[32],
                                  const uint8_t private_key[32]);

/* Nonce i is H(32 random bytes || d || e || i), so that a weak generator cannot repeat it for
 * another digest and a fault cannot be replayed. */
void pv_hedged_nonce(const protocol_group *group, uint8_t k[32], const uint8_t fresh[32],
                     const uint8_t d[32], const uint8_t e[32], uint8_t i);

/* Signs with the valid key d and the first usable of those nonces. */
provec_status pv_sign_with_entropy(const protocol_group *group, uint8_t signature[64],
                                   const uint8_t fresh[32], const uint8_t d[32],
                                   const uint8_t e[32]);

/* These do the work of the public calls, which then wipe the stack and zero outputs on failure. */

provec_status pv_keygen(const protocol_group *group, uint8_t d[32], uint8_t public_key[65]);
provec_status pv_public_key(const protocol_group *group, uint8_t public_key[65],
                            const uint8_t private_key[32]);

provec_status pv_sign_hedged(const protocol_group *group, uint8_t signature[64],
                             const uint8_t private_key[32], const uint8_t e[32]);

provec_status pv_sign_with_nonce(const protocol_group *group, uint8_t signature[64],
                                 const uint8_t private_key[32], const uint8_t e[32],
                                 const uint8_t nonce[32]);

#endif
