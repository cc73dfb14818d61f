/* The public X25519 calls: argument checks, dispatch and statuses. */
#include <stdbool.h>
#include <string.h>

#include "core/kernel.h"
#include "core/leave.h"
#include "core/secret.h"
#include "provec.h"
#include "x25519/kernels.h"
#include "x25519/wide_kernels.h"

PV_TIER_TABLE(x25519_kernels, pv_x25519);

/* Fewer than SMALLEST_BATCH items are quicker one by one than beside idle lanes. */
enum { BYTES = PROVEC_X25519_BYTES, SMALLEST_BATCH = 3, WIDEST_BATCH = 8 };

/* A kernel of either shape, and how many items it takes. */
typedef struct {
  x25519_ladder *ladder;
  x25519_fixed_base *fixed_base;
  bool is_fixed_base;
  size_t width;
} kernel;

static const x25519_kernels *narrow_kernels(int tier) {
  return pv_x25519_by_tier[pv_narrowed(tier)];
}

static kernel single_ladder(int tier) {
  switch (pv_kernel(PV_X25519, tier)) {
  case PV_X25519_IFMA_4WAY:
    return (kernel){.ladder = pv_x25519_ifma_4way, .width = 1};
  case PV_X25519_4X2:
    return (kernel){.ladder = pv_x25519_4x2, .width = 1};
  case PV_X25519_4WAY:
    return (kernel){.ladder = narrow_kernels(tier)->way4, .width = 1};
  default:
    return (kernel){.ladder = narrow_kernels(tier)->way2, .width = 1};
  }
}

static kernel batch_ladder(int tier) {
  switch (pv_kernel(PV_X25519_BATCH, tier)) {
  case PV_X25519_BATCH_IFMA_8X1:
    return (kernel){.ladder = pv_x25519_ifma_8x1, .width = 8};
  case PV_X25519_BATCH_8X1:
    return (kernel){.ladder = pv_x25519_8x1, .width = 8};
  default:
    return (kernel){.ladder = narrow_kernels(tier)->batch, .width = 4};
  }
}

static kernel batch_edwards(int tier) {
  switch (pv_kernel(PV_X25519_KEYGEN, tier)) {
  case PV_X25519_KEYGEN_EDWARDS_IFMA_8X1:
    return (kernel){.fixed_base = pv_x25519_edwards_ifma_8x1, .is_fixed_base = true, .width = 8};
  case PV_X25519_KEYGEN_EDWARDS_8X1:
    return (kernel){.fixed_base = pv_x25519_edwards_8x1, .is_fixed_base = true, .width = 8};
  default:
    return (kernel){
        .fixed_base = narrow_kernels(tier)->edwards_batch, .is_fixed_base = true, .width = 4};
  }
}

/* The kernel for the next of `count` items, which are public keys or else shared secrets. */
static kernel next_kernel(int tier, bool public_keys, size_t count) {
  bool alone = count < SMALLEST_BATCH;
  if (!public_keys || pv_kernel(PV_X25519_KEYGEN, tier) == PV_X25519_KEYGEN_LADDER)
    return alone ? single_ladder(tier) : batch_ladder(tier);
  if (alone)
    return (kernel){.fixed_base = narrow_kernels(tier)->edwards, .is_fixed_base = true, .width = 1};
  return batch_edwards(tier);
}

/* Runs `count` items, at most the kernel's width. Without `peer_keys` each has the base point.
 * `results` is written last, so it may be either input. */
static void run_group(const kernel *chosen, uint8_t *results, const uint8_t *private_keys,
                      const uint8_t *peer_keys, size_t count) {
  uint8_t out[WIDEST_BATCH * BYTES], keys[sizeof out] = {0}, us[sizeof out] = {0};
  memcpy(keys, private_keys, count * BYTES); /* idle lanes run on zeros */
  if (peer_keys)
    memcpy(us, peer_keys, count * BYTES);
  for (size_t i = 0; !peer_keys && i < count; i++)
    us[i * BYTES] = 9;
  if (chosen->is_fixed_base)
    chosen->fixed_base(out, keys);
  else
    chosen->ladder(out, keys, us);
  memcpy(results, out, count * BYTES);
}

static void run_all(int tier, uint8_t *results, const uint8_t *private_keys,
                    const uint8_t *peer_keys, size_t count) {
  for (size_t done = 0; done < count;) {
    size_t left = count - done, offset = done * BYTES;
    kernel chosen = next_kernel(tier, !peer_keys, left);
    size_t group = left < chosen.width ? left : chosen.width;
    run_group(&chosen, results + offset, private_keys + offset,
              peer_keys ? peer_keys + offset : NULL, group);
    done += group;
  }
}

/* The shared secrets or, without `peer_keys`, the public keys. They are zeroed if the caller found
 * an argument `missing`, or if there is no tier. */
static PV_WORKER provec_status run(bool missing, uint8_t *results, const uint8_t *private_keys,
                                   const uint8_t *peer_keys, size_t count) {
  int tier;
  provec_status status = missing && count > 0 ? PROVEC_ERR_NULL : pv_tier(&tier);
  if (status == PROVEC_OK)
    run_all(tier, results, private_keys, peer_keys, count);
  else if (results)
    memset(results, 0, count * BYTES);
  return status;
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
  provec_status status = agree(secrets, statuses, private_keys, peer_keys, count);
  return count < SMALLEST_BATCH ? pv_leave(status) : pv_leave_batch(status);
}

provec_status provec_x25519_public_key(uint8_t public_key[32], const uint8_t private_key[32]) {
  return provec_x25519_public_key_batch(public_key, private_key, 1);
}

provec_status provec_x25519_public_key_batch(uint8_t *public_keys, const uint8_t *private_keys,
                                             size_t count) {
  provec_status status = run(!public_keys || !private_keys, public_keys, private_keys, NULL, count);
  return count < SMALLEST_BATCH ? pv_leave(status) : pv_leave_batch(status);
}
