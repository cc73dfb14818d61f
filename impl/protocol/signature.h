/* A signature scheme as the steps around its point multiplication and its inversion modulo n. A
 * single call runs them in a row, and a batch runs each on several items. */
#ifndef PROVEC_PROTOCOL_SIGNATURE_H
#define PROVEC_PROTOCOL_SIGNATURE_H

#include "protocol/common.h"

typedef struct {
  /* e for an item of a batch call's array of digests. On failure it leaves e alone. Only the
   * hazardous calls take `any_length`. */
  provec_status (*digest)(uint8_t e[32], const void *digests, size_t item, bool any_length);

  /* What a signature with the key d and the nonce k divides by. */
  void (*divisor)(uint8_t out[32], const uint8_t d[32], const uint8_t k[32]);
  /* A sign_attempt, given point = k * G and the inverse of the divisor. */
  provec_status (*sign)(uint8_t signature[64], const uint8_t d[32], const uint8_t e[32],
                        const uint8_t k[32], const uint8_t point[65], const uint8_t inverse[32]);

  /* The u and v for which a verifier computes u * G + v * Q. Without weights_divide_by_s, it does
   * not read s_inverse. */
  bool weights_divide_by_s;
  void (*weights)(uint8_t u[32], uint8_t v[32], const uint8_t signature[64], const uint8_t e[32],
                  const uint8_t s_inverse[32]);
  /* PROVEC_OK or PROVEC_ERR_BAD_SIGNATURE, given that point. Every check is made here. */
  provec_status (*verdict_vartime)(const uint8_t signature[64], const uint8_t e[32],
                                   const uint8_t point[65]);
} signature_steps;

extern const signature_steps pv_ecdsa_steps, pv_sm2_steps;

#endif
