/* The rounds of batches that sign and verify, for ECDSA and SM2. */
#include "core/bytes.h"
#include "protocol/batch.h"

/* pv_mod_inv on up to BATCH_MOST numbers, for one inversion and three products a number:
 * Montgomery's trick. A zero would spoil the others, so it has 1 added, which its inverse loses. */
static void invert_all(uint8_t *inverses, const uint8_t *numbers, size_t count,
                       const pv_modulus *n) {
  /* products[i] is that of the first i factors, and reciprocals[i] its inverse. */
  uint8_t products[BATCH_MOST + 1][32] = {{[31] = 1}}, reciprocals[BATCH_MOST + 1][32];
  uint8_t is_zero[BATCH_MOST][32] = {{0}}, factors[BATCH_MOST][32], inverse[32];
  for (size_t i = 0; i < count; i++) {
    is_zero[i][31] = (uint8_t)pv_mod_is_zero(numbers + 32 * i, n);
    pv_mod_add(factors[i], numbers + 32 * i, is_zero[i], n);
    pv_mod_mul(products[i + 1], products[i], factors[i], n);
  }
  pv_mod_inv(reciprocals[count], products[count], n);
  for (size_t i = count; i-- > 0;) {
    pv_mod_mul(reciprocals[i], reciprocals[i + 1], factors[i], n);
    pv_mod_mul(inverse, reciprocals[i + 1], products[i], n);
    pv_mod_sub(inverses + 32 * i, inverse, is_zero[i], n);
  }
}

/* The randomness of an item is that of the call with the item's index mixed in, so that equal
 * items do not share a nonce. */
static void item_entropy(uint8_t fresh[32], const batch_call *call, size_t item) {
  uint8_t index[32] = {0};
  store64_be(index + 24, item);
  for (size_t i = 0; i < 32; i++)
    fresh[i] = call->entropy[i] ^ index[i];
}

/* Finishes a signature from point = k * G and the inverse of its divisor. If k is unusable and
 * `fresh` is not NULL, the single call's search for a nonce takes over. */
static provec_status finish_signature(const batch_curve *curve, uint8_t signature[64],
                                      const uint8_t d[32], const uint8_t e[32], const uint8_t k[32],
                                      const uint8_t point[65], const uint8_t inverse[32],
                                      const uint8_t *fresh) {
  provec_status status = pv_check_private_key(curve->group, d);
  if (status == PROVEC_OK)
    status = curve->steps->sign(signature, d, e, k, point, inverse);
  if (status == PROVEC_ERR_NONCE && fresh)
    status = pv_sign_with_entropy(curve->group, signature, fresh, d, e);
  return zero_on_failure(status, signature, 64);
}

void pv_sign_round(const batch_call *call, const batch_kernels *kernels, size_t first,
                   size_t count) {
  const batch_curve *curve = call->curve;
  provec_status *statuses = call->statuses + first;
  uint8_t e[BATCH_MOST][32] = {{0}}, fresh[BATCH_MOST][32], nonces[BATCH_MOST * 32] = {0};
  uint8_t divisors[BATCH_MOST * 32], inverses[BATCH_MOST * 32], points[BATCH_MOST * 65];
  uint8_t keys[BATCH_MOST * 32];

  memcpy(keys, call->scalars + 32 * first, 32 * count);
  for (size_t i = 0; i < count; i++) {
    statuses[i] = curve->steps->digest(e[i], call->digests, first + i, !call->is_hedged);
    if (call->is_hedged) {
      item_entropy(fresh[i], call, first + i);
      pv_hedged_nonce(curve->group, nonces + 32 * i, fresh[i], keys + 32 * i, e[i], 0);
    } else {
      memcpy(nonces + 32 * i, call->nonces + 32 * (first + i), 32);
    }
    curve->steps->divisor(divisors + 32 * i, keys + 32 * i, nonces + 32 * i);
  }
  kernels->base_mult(points, nonces);
  invert_all(inverses, divisors, count, curve->group->n);
  for (size_t i = 0; i < count; i++) {
    uint8_t *signature = call->out + 64 * (first + i);
    if (zero_on_failure(statuses[i], signature, 64) == PROVEC_OK)
      statuses[i] =
          finish_signature(curve, signature, keys + 32 * i, e[i], nonces + 32 * i, points + 65 * i,
                           inverses + 32 * i, call->is_hedged ? fresh[i] : NULL);
  }
}

void pv_verify_round_vartime(const batch_call *call, const batch_kernels *kernels, size_t first,
                             size_t count) {
  const signature_steps *steps = call->curve->steps;
  provec_status *statuses = call->statuses + first;
  uint8_t e[BATCH_MOST][32] = {{0}}, s[BATCH_MOST * 32], s_inverses[BATCH_MOST * 32];
  uint8_t us[BATCH_MOST * 32] = {0}, vs[BATCH_MOST * 32] = {0};
  uint8_t keys[BATCH_MOST * 65] = {0}, points[BATCH_MOST * 65], signatures[BATCH_MOST * 64];

  memcpy(signatures, call->signatures + 64 * first, 64 * count);
  for (size_t i = 0; i < count; i++) {
    const provec_bytes *key = &call->points[first + i];
    statuses[i] = steps->digest(e[i], call->digests, first + i, false);
    if (statuses[i] == PROVEC_OK)
      statuses[i] = call->curve->group->decode(keys + 65 * i, key->data, key->len);
    memcpy(s + 32 * i, signatures + 64 * i + 32, 32);
  }
  if (steps->weights_divide_by_s)
    invert_all(s_inverses, s, count, call->curve->group->n);
  for (size_t i = 0; i < count; i++)
    steps->weights(us + 32 * i, vs + 32 * i, signatures + 64 * i, e[i], s_inverses + 32 * i);
  kernels->verify_mult(points, us, vs, keys);
  for (size_t i = 0; i < count; i++) {
    provec_status verdict = steps->verdict_vartime(signatures + 64 * i, e[i], points + 65 * i);
    statuses[i] = statuses[i] == PROVEC_OK ? verdict : statuses[i];
  }
}
