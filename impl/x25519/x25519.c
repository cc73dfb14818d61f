/* The public X25519 calls: argument checks, dispatch and statuses. */
#include <string.h>

#include "core/secret.h"
#include "core/tier.h"
#include "provec.h"
#include "x25519/kernels.h"

PV_TIER_TABLE(x25519_kernels, pv_x25519);

enum { BYTES = PROVEC_X25519_BYTES, WIDTH = X25519_BATCH_WIDTH };

/* `error` if `failed` is 1 and PROVEC_OK if it is 0, without a branch. */
static provec_status status_if(uint64_t failed, provec_status error) {
  return (provec_status)(mask_of_bit(failed) & error);
}

/* Runs `count` items, at most WIDTH. `secrets` is written last, so it may be either input. */
static void run_group(const x25519_kernels *kernels, uint8_t *secrets, const uint8_t *private_keys,
                      const uint8_t *peer_keys, size_t count) {
  uint8_t out[WIDTH * BYTES];
  if (count == 1) { /* one ladder across the lanes is quicker than four side by side */
    kernels->single(out, private_keys, peer_keys);
  } else {
    uint8_t keys[WIDTH * BYTES] = {0}, us[WIDTH * BYTES] = {0}; /* unused lanes run on zeros */
    memcpy(keys, private_keys, count * BYTES);
    memcpy(us, peer_keys, count * BYTES);
    kernels->batch(out, keys, us);
    pv_wipe(keys, sizeof keys);
  }
  memcpy(secrets, out, count * BYTES);
  pv_wipe(out, sizeof out);
}

provec_status provec_x25519(uint8_t secret[32], const uint8_t private_key[32],
                            const uint8_t peer_key[32]) {
  int tier;
  provec_status status = secret && private_key && peer_key ? pv_tier(&tier) : PROVEC_ERR_NULL;
  if (status != PROVEC_OK) {
    if (secret)
      memset(secret, 0, BYTES);
    return status;
  }
  run_group(pv_x25519_by_tier[tier], secret, private_key, peer_key, 1);
  pv_wipe_stack();
  return status_if(bytes_are_zero(secret, BYTES), PROVEC_ERR_ZERO_SECRET);
}

provec_status provec_x25519_public_key(uint8_t public_key[32], const uint8_t private_key[32]) {
  static const uint8_t base_point[BYTES] = {9};
  return provec_x25519(public_key, private_key, base_point);
}

static provec_status refuse_batch(uint8_t *secrets, provec_status *statuses, size_t count,
                                  provec_status reason) {
  if (secrets)
    memset(secrets, 0, count * BYTES);
  for (size_t i = 0; statuses && i < count; i++)
    statuses[i] = reason;
  return reason;
}

provec_status provec_x25519_batch(uint8_t *secrets, provec_status *statuses,
                                  const uint8_t *private_keys, const uint8_t *peer_keys,
                                  size_t count) {
  if (count > 0 && !(secrets && statuses && private_keys && peer_keys))
    return refuse_batch(secrets, statuses, count, PROVEC_ERR_NULL);
  int tier;
  provec_status status = pv_tier(&tier);
  if (status != PROVEC_OK)
    return refuse_batch(secrets, statuses, count, status);

  for (size_t done = 0; done < count; done += WIDTH)
    run_group(pv_x25519_by_tier[tier], secrets + done * BYTES, private_keys + done * BYTES,
              peer_keys + done * BYTES, count - done < WIDTH ? count - done : WIDTH);
  pv_wipe_stack();

  uint64_t any_failed = 0;
  for (size_t i = 0; i < count; i++) {
    uint64_t failed = bytes_are_zero(secrets + i * BYTES, BYTES);
    statuses[i] = status_if(failed, PROVEC_ERR_ZERO_SECRET);
    any_failed |= failed;
  }
  return status_if(any_failed, PROVEC_ERR_BATCH_ITEM);
}
