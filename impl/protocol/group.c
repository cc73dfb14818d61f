/* Keys, nonces and the sum that verifies a signature, for either curve. */
#include "protocol/group.h"

#include "core/kernel.h"

provec_status pv_check_private_key(const protocol_group *group, const uint8_t d[32]) {
  uint64_t valid = pv_mod_in_range(d, group->n);
  if (group->refuses_last_key) {
    uint8_t successor[32];
    pv_mod_add(successor, scalar_one, d, group->n);
    valid &= bytes_are_zero(successor, 32) ^ 1;
  }
  return PV_VERDICT(valid) ? PROVEC_OK : PROVEC_ERR_PRIVATE_KEY;
}

provec_status pv_take_private_key(const protocol_group *group, uint8_t d[32],
                                  const uint8_t private_key[32]) {
  if (!private_key)
    return PROVEC_ERR_NULL;
  memcpy(d, private_key, 32);
  return pv_check_private_key(group, d);
}

PV_WORKER provec_status pv_keygen(const protocol_group *group, uint8_t d[32],
                                  uint8_t public_key[65]) {
  if (!d || !public_key)
    return PROVEC_ERR_NULL;
  for (int draw = 0; draw < MAX_DRAWS; draw++) {
    TRY(pv_random(d));
    if (pv_check_private_key(group, d) == PROVEC_OK)
      return group_base_mult(group, public_key, d);
  }
  return PROVEC_ERR_RANDOM;
}

PV_WORKER provec_status pv_public_key(const protocol_group *group, uint8_t public_key[65],
                                      const uint8_t private_key[32]) {
  if (!public_key)
    return PROVEC_ERR_NULL;
  uint8_t d[32];
  TRY(pv_take_private_key(group, d, private_key));
  return group_base_mult(group, public_key, d);
}

void pv_hedged_nonce(const protocol_group *group, uint8_t k[32], const uint8_t fresh[32],
                     const uint8_t d[32], const uint8_t e[32], uint8_t i) {
  uint8_t seed[3 * 32 + 1];
  memcpy(seed, fresh, 32);
  memcpy(seed + 32, d, 32);
  memcpy(seed + 64, e, 32);
  seed[96] = i;
  group->hash(k, seed, sizeof seed);
}

provec_status pv_sign_with_entropy(const protocol_group *group, uint8_t signature[64],
                                   const uint8_t fresh[32], const uint8_t d[32],
                                   const uint8_t e[32]) {
  uint8_t key[32], digest[32], k[32]; /* copies, since a failed attempt may overwrite d or e */
  memcpy(key, d, 32);
  memcpy(digest, e, 32);
  provec_status status = PROVEC_ERR_NONCE;
  for (int i = 0; i < MAX_NONCES && status == PROVEC_ERR_NONCE; i++) {
    pv_hedged_nonce(group, k, fresh, key, digest, (uint8_t)i);
    status = group->attempt(signature, key, digest, k);
  }
  return status;
}

PV_WORKER provec_status pv_sign_hedged(const protocol_group *group, uint8_t signature[64],
                                       const uint8_t private_key[32], const uint8_t e[32]) {
  if (!signature || !e)
    return PROVEC_ERR_NULL;
  uint8_t d[32];
  TRY(pv_take_private_key(group, d, private_key));
  uint8_t fresh[32];
  TRY(pv_random(fresh));
  return pv_sign_with_entropy(group, signature, fresh, d, e);
}

PV_WORKER provec_status pv_sign_with_nonce(const protocol_group *group, uint8_t signature[64],
                                           const uint8_t private_key[32], const uint8_t e[32],
                                           const uint8_t nonce[32]) {
  if (!signature || !e || !nonce)
    return PROVEC_ERR_NULL;
  uint8_t d[32], k[32];
  memcpy(k, nonce, 32);
  TRY(pv_take_private_key(group, d, private_key));
  return group->attempt(signature, d, e, k);
}

void pv_verify_mult_vartime(const protocol_group *group, uint8_t out[65], const uint8_t u[32],
                            const uint8_t v[32], const uint8_t q[65]) {
  int tier;
  if (pv_narrow_tier(&tier) != PROVEC_OK || is_infinity(q))
    memset(out, 0, 65);
  else if (pv_kernel(PV_VERIFY, tier) == PV_VERIFY_JSF5)
    group->kernels[tier]->double_mult_vartime(out, u, group->generator, v, q);
  else
    group->kernels[tier]->verify_mult(out, u, v, q);
  pv_clear_registers();
}
