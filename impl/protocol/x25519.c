/* The public X25519 calls. */
#include "backend/tier.h"
#include "backend/x25519_table.h"
#include "base/random.h"
#include "protocol/call.h"

enum { BYTES = PROVEC_X25519_BYTES };

/* At most PV_ROUND shared secrets or, without `peer_keys`, public keys. `results` is written last,
 * so it may be either input. */
static provec_status run_round(uint8_t *results, const uint8_t *private_keys,
                               const uint8_t *peer_keys, size_t count) {
  uint8_t out[PV_ROUND * BYTES], keys[sizeof out] = {0}, us[sizeof out] = {0};
  memcpy(keys, private_keys, count * BYTES); /* idle lanes run on zeros */
  if (peer_keys)
    memcpy(us, peer_keys, count * BYTES);
  TRY(peer_keys ? pv_ladder_round(out, keys, us, count) : pv_keygen_round(out, keys, count));
  memcpy(results, out, count * BYTES);
  return PROVEC_OK;
}

/* Any number of them. `missing` says that the caller found an argument NULL. */
static PV_WORKER provec_status run(bool missing, uint8_t *results, const uint8_t *private_keys,
                                   const uint8_t *peer_keys, size_t count) {
  int tier;
  provec_status status = missing && count > 0 ? PROVEC_ERR_NULL : pv_tier(&tier);
  for (size_t at = 0; at < count && status == PROVEC_OK; at += PV_ROUND)
    status = run_round(results + at * BYTES, private_keys + at * BYTES,
                       peer_keys ? peer_keys + at * BYTES : NULL, min_size(count - at, PV_ROUND));
  return zero_on_failure(status, results, count * BYTES);
}

PV_LEAVING provec_status leave_after(size_t count, provec_status status) {
  return count < PV_SMALLEST_BATCH ? pv_leave(status) : pv_leave_batch(status);
}

/* `error` if `failed` is 1 and PROVEC_OK if it is 0, without a branch. */
static provec_status status_if(uint64_t failed, provec_status error) {
  return (provec_status)(mask_of_bit(failed) & error);
}

static PV_WORKER provec_status agree(uint8_t *secrets, provec_status *statuses,
                                     const uint8_t *private_keys, const uint8_t *peer_keys,
                                     size_t count) {
  bool missing = !secrets || !statuses || !private_keys || !peer_keys;
  provec_status status = run(missing, secrets, private_keys, peer_keys, count);
  if (status != PROVEC_OK) {
    for (size_t i = 0; statuses && i < count; i++)
      statuses[i] = status;
    return status;
  }
  uint64_t any_failed = 0;
  for (size_t i = 0; i < count; i++) {
    uint64_t failed = bytes_are_zero(secrets + i * BYTES, BYTES);
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): run has refused a NULL */
    statuses[i] = status_if(failed, PROVEC_ERR_ZERO_SECRET);
    any_failed |= failed;
  }
  return status_if(any_failed, PROVEC_ERR_BATCH_ITEM);
}

provec_status provec_x25519(uint8_t secret[32], const uint8_t private_key[32],
                            const uint8_t peer_key[32]) {
  provec_status status;
  agree(secret, &status, private_key, peer_key, 1);
  return pv_leave(status);
}

provec_status provec_x25519_batch(uint8_t *secrets, provec_status *statuses,
                                  const uint8_t *private_keys, const uint8_t *peer_keys,
                                  size_t count) {
  return leave_after(count, agree(secrets, statuses, private_keys, peer_keys, count));
}

provec_status provec_x25519_check_public_key(const uint8_t public_key[32]) {
  /* Zeros clamp to 2^254, which sends a point to zero just if its order is a power of two. */
  static const uint8_t power_of_two[BYTES] = {0};
  uint8_t product[BYTES];
  provec_status status;
  agree(product, &status, power_of_two, public_key, 1);
  return pv_leave_public(status);
}

provec_status provec_x25519_public_key(uint8_t public_key[32], const uint8_t private_key[32]) {
  return pv_leave(run(!public_key || !private_key, public_key, private_key, NULL, 1));
}

provec_status provec_x25519_public_key_batch(uint8_t *public_keys, const uint8_t *private_keys,
                                             size_t count) {
  return leave_after(count,
                     run(!public_keys || !private_keys, public_keys, private_keys, NULL, count));
}

static PV_WORKER provec_status draw_pairs(uint8_t *private_keys, uint8_t *public_keys,
                                          size_t count) {
  if (is_missing(private_keys, count) || is_missing(public_keys, count))
    return PROVEC_ERR_NULL;
  for (size_t i = 0; i < count; i++)
    TRY(pv_random(private_keys + i * BYTES));
  return run(false, public_keys, private_keys, NULL, count);
}

static provec_status keygen(uint8_t *private_keys, uint8_t *public_keys, size_t count) {
  provec_status status = draw_pairs(private_keys, public_keys, count);
  zero_on_failure(status, private_keys, count * BYTES);
  return zero_on_failure(status, public_keys, count * BYTES);
}

provec_status provec_x25519_keygen(uint8_t private_key[32], uint8_t public_key[32]) {
  return pv_leave(keygen(private_key, public_key, 1));
}

provec_status provec_x25519_keygen_batch(uint8_t *private_keys, uint8_t *public_keys,
                                         size_t count) {
  return leave_after(count, keygen(private_keys, public_keys, count));
}
