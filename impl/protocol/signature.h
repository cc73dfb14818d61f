/* What ECDSA and SM2 signatures share. A scheme is the steps around its point multiplication and
 * its inversion modulo n. A single call runs them in a row, and a batch runs each on several items.
 */
#ifndef PROVEC_PROTOCOL_SIGNATURE_H
#define PROVEC_PROTOCOL_SIGNATURE_H

#include "protocol/keys.h"

/* How many nonces a signature derives before it gives up. */
enum { MAX_NONCES = 5 };

typedef struct {
  const pv_group *group;
  void (*hash)(uint8_t digest[32], const uint8_t *message, size_t message_len); /* for nonces */

  /* ECDSA divides by its nonce to sign, and by s to verify. SM2 divides only by 1 + d. */
  bool divides_by_nonce;

  /* The signature of e with the nonce k, given point = k * G and the inverse of that divisor. Gives
   * PROVEC_ERR_NONCE and zeros if k is out of range or must be drawn again. It reads all inputs
   * before it writes. */
  provec_status (*sign)(uint8_t signature[64], const uint8_t d[32], const uint8_t e[32],
                        const uint8_t k[32], const uint8_t point[65], const uint8_t inverse[32]);

  /* The u and v for which a verifier computes u * G + v * Q. Only ECDSA reads s_inverse. */
  void (*weights)(uint8_t u[32], uint8_t v[32], const uint8_t signature[64], const uint8_t e[32],
                  const uint8_t s_inverse[32]);
  /* PROVEC_OK or PROVEC_ERR_BAD_SIGNATURE, given that point. Every check is made here. */
  provec_status (*verdict_vartime)(const uint8_t signature[64], const uint8_t e[32],
                                   const uint8_t point[65]);
} pv_scheme;

extern const pv_scheme pv_p256_scheme, pv_sm2_scheme;

/* A private key that is ready to sign. `factor` is SM2's 1 / (1 + d), and zeros for ECDSA. */
typedef struct {
  pv_secret secret;
  uint8_t factor[32];
} pv_signer;

static inline void key_factor(const pv_group *group, uint8_t factor[32], const pv_secret *secret) {
  uint8_t divisor[32];
  pv_mod_add(divisor, scalar_one, secret->d, group->n);
  pv_mod_inv(factor, divisor, group->n);
}

provec_status pv_take_signer(const pv_scheme *scheme, pv_signer *signer, const pv_given *key);

/* One attempt, with the nonce k. */
provec_status pv_sign_attempt(const pv_scheme *scheme, uint8_t signature[64],
                              const pv_signer *signer, const uint8_t e[32], const uint8_t k[32]);

/* Nonce i is H(32 random bytes || d || e || i), so that a weak generator cannot repeat it for
 * another digest and a fault cannot be replayed. This gives the seed that H takes. */
enum { SEED_BYTES = 3 * 32 + 1 };
void pv_nonce_seed(uint8_t seed[SEED_BYTES], const uint8_t fresh[32], const uint8_t d[32],
                   const uint8_t e[32], uint8_t i);

/* Signs with the first usable of those nonces: from the given random bytes, or from new ones. */
provec_status pv_sign_with_entropy(const pv_scheme *scheme, uint8_t signature[64],
                                   const uint8_t fresh[32], const pv_signer *signer,
                                   const uint8_t e[32]);
provec_status pv_sign_hedged(const pv_scheme *scheme, uint8_t signature[64],
                             const pv_signer *signer, const uint8_t e[32]);

provec_status pv_verify_vartime(const pv_scheme *scheme, const uint8_t signature[64],
                                const pv_point *q, const uint8_t e[32]);
/* The same, where `rows` is the table of q, or NULL. */
provec_status pv_verify_with_table_vartime(const pv_scheme *scheme, const uint8_t signature[64],
                                           const pv_point *q, const pv_key_row *rows,
                                           const uint8_t e[32]);

/* The work of the public calls on a digest. */
provec_status pv_sign_digest(const pv_scheme *scheme, uint8_t signature[64], const pv_given *key,
                             const uint8_t e[32]);
provec_status pv_sign_with_nonce(const pv_scheme *scheme, uint8_t signature[64],
                                 const pv_given *key, const uint8_t e[32], const uint8_t nonce[32]);
provec_status pv_verify_digest_vartime(const pv_scheme *scheme, const uint8_t signature[64],
                                       const pv_given *key, const uint8_t e[32]);

#endif
