/* The rounds of batches that sign and verify, for ECDSA and SM2. */
#include "protocol/signature_batch.h"

#include "base/bytes.h"

/* pv_mod_inv on up to PV_ROUND numbers, for one inversion and three products a number:
 * Montgomery's trick. A zero would spoil the others, so it has 1 added, which its inverse loses. */
static void invert_all(uint8_t *inverses, const uint8_t *numbers, size_t count,
                       const pv_modulus *n) {
  if (count == 1) {
    pv_mod_inv(inverses, numbers, n);
    return;
  }
  /* products[i] is that of the first i factors, and reciprocals[i] its inverse. */
  uint8_t products[PV_ROUND + 1][32] = {{[31] = 1}}, reciprocals[PV_ROUND + 1][32];
  uint8_t is_zero[PV_ROUND][32] = {{0}}, factors[PV_ROUND][32], inverse[32];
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
static void item_entropy(uint8_t fresh[32], const pv_batch *call, size_t item) {
  uint8_t index[32] = {0};
  store64_be(index + 24, item);
  for (size_t i = 0; i < 32; i++)
    fresh[i] = call->entropy[i] ^ index[i];
}

/* Gives each item's e, and adds to its status, which is that of its key. As in the single calls, a
 * message is looked at after its key, and a digest before. */
static void round_digests(uint8_t *es, const pv_batch *call, size_t first, const pv_point *keys,
                          size_t count) {
  if (call->hash_messages) {
    call->hash_messages(es, call, first, keys, count);
    return;
  }
  for (size_t i = 0; i < count; i++) {
    provec_status digest = call->digest(es + 32 * i, call, first + i);
    call->statuses[first + i] = first_failure(digest, call->statuses[first + i]);
  }
}

/* For each item, the inverse of what its signature divides by. */
static void invert_divisors(uint8_t *inverses, const pv_batch *call, const pv_secret *keys,
                            const uint8_t *nonces, size_t count) {
  const provec_sm2_private *object = call->private_object;
  if (call->scheme->divides_by_nonce) {
    invert_all(inverses, nonces, count, call->group->n);
  } else if (object) {
    for (size_t i = 0; i < count; i++)
      memcpy(inverses + 32 * i, object->factor, 32);
  } else {
    uint8_t divisors[PV_ROUND * 32];
    for (size_t i = 0; i < count; i++)
      pv_mod_add(divisors + 32 * i, scalar_one, keys[i].d, call->group->n);
    invert_all(inverses, divisors, count, call->group->n);
  }
}

/* Finishes a signature from point = k * G and the inverse of its divisor. If k is unusable and
 * `fresh` is not NULL, the single call's search for a nonce takes over. */
static provec_status finish_signature(const pv_scheme *scheme, uint8_t signature[64],
                                      const pv_secret *key, const uint8_t e[32],
                                      const uint8_t k[32], const uint8_t point[65],
                                      const uint8_t inverse[32], const uint8_t *fresh) {
  provec_status status = scheme->sign(signature, key->d, e, k, point, inverse);
  if (status != PROVEC_ERR_NONCE || !fresh)
    return status;
  pv_signer signer = {*key, {0}};
  if (!scheme->divides_by_nonce)
    memcpy(signer.factor, inverse, 32);
  return pv_sign_with_entropy(scheme, signature, fresh, &signer, e);
}

provec_status pv_sign_round(const pv_batch *call, size_t first, size_t count) {
  provec_status *statuses = call->statuses + first;
  pv_secret keys[PV_ROUND] = {0};
  pv_point points[PV_ROUND]; /* the public keys where Z needs them, and then each k * G */
  uint8_t e[PV_ROUND][32] = {{0}}, fresh[PV_ROUND][32], nonces[PV_ROUND * 32] = {0},
          inverses[PV_ROUND * 32];

  for (size_t i = 0; i < count; i++)
    statuses[i] = pv_item_secret(call, &keys[i], first + i);
  if (call->ids)
    TRY(pv_base_mult_round(call->group->table, (uint8_t *)points, (const uint8_t *)keys, count));
  round_digests((uint8_t *)e, call, first, points, count);
  if (call->hash_seeds) {
    uint8_t seeds[PV_ROUND * SEED_BYTES];
    for (size_t i = 0; i < count; i++) {
      item_entropy(fresh[i], call, first + i);
      pv_nonce_seed(seeds + SEED_BYTES * i, fresh[i], keys[i].d, e[i], 0);
    }
    call->hash_seeds(nonces, seeds, count);
  } else {
    memcpy(nonces, call->nonces + 32 * first, 32 * count);
  }
  TRY(pv_base_mult_round(call->group->table, (uint8_t *)points, nonces, count));
  invert_divisors(inverses, call, keys, nonces, count);
  for (size_t i = 0; i < count; i++) {
    uint8_t *signature = call->out + 64 * (first + i);
    if (statuses[i] == PROVEC_OK)
      statuses[i] =
          finish_signature(call->scheme, signature, &keys[i], e[i], nonces + 32 * i,
                           points[i].bytes, inverses + 32 * i, call->hash_seeds ? fresh[i] : NULL);
    zero_on_failure(statuses[i], signature, 64);
  }
  return PROVEC_OK;
}

provec_status pv_verify_round_vartime(const pv_batch *call, size_t first, size_t count) {
  const pv_scheme *scheme = call->scheme;
  provec_status *statuses = call->statuses + first;
  pv_point keys[PV_ROUND] = {0};
  uint8_t e[PV_ROUND][32] = {{0}}, s[PV_ROUND * 32] = {0}, s_inverses[PV_ROUND * 32] = {0};
  uint8_t us[PV_ROUND * 32] = {0}, vs[PV_ROUND * 32] = {0};
  uint8_t points[PV_ROUND * POINT_BYTES], signatures[PV_ROUND * 64];

  memcpy(signatures, call->signatures + 64 * first, 64 * count);
  for (size_t i = 0; i < count; i++) {
    statuses[i] = pv_item_point(call, &keys[i], first + i);
    memcpy(s + 32 * i, signatures + 64 * i + 32, 32);
  }
  round_digests((uint8_t *)e, call, first, keys, count);
  if (scheme->divides_by_nonce)
    invert_all(s_inverses, s, count, call->group->n);
  for (size_t i = 0; i < count; i++)
    scheme->weights(us + 32 * i, vs + 32 * i, signatures + 64 * i, e[i], s_inverses + 32 * i);
  TRY(pv_verify_mult_round_vartime(call->group->table, points, us, vs, keys, count));
  for (size_t i = 0; i < count; i++)
    statuses[i] = first_failure(
        statuses[i], scheme->verdict_vartime(signatures + 64 * i, e[i], points + POINT_BYTES * i));
  return PROVEC_OK;
}
