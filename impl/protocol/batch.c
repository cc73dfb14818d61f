/* Running a batch, and the round of a batch of multiplications. */
#include "protocol/batch.h"

#include "core/kernel.h"

static PV_WORKER provec_status run_rounds(batch_call *call, batch_round *round) {
  int tier;
  TRY(pv_tier(&tier));
  if (call->is_hedged && call->count > 0)
    TRY(pv_random(call->entropy));
  const batch_kernels *kernels = pv_kernel(PV_BATCH, tier) == PV_BATCH_IFMA_8X1
                                     ? call->curve->ifma_kernels
                                     : call->curve->kernels_by_tier[pv_narrowed(tier)];
  for (size_t first = 0; first < call->count; first += kernels->width)
    round(call, kernels, first, min_size(call->count - first, kernels->width));
  return PROVEC_OK;
}

/* Fails every item, for a reason that is no item's own. */
static provec_status refuse_items(const batch_call *call, provec_status reason) {
  for (size_t i = 0; call->statuses && i < call->count; i++)
    call->statuses[i] = reason;
  zero_on_failure(reason, call->out_lens, call->count * sizeof(size_t));
  return zero_on_failure(reason, call->out, call->count * call->out_size);
}

provec_status pv_run_batch(batch_call *call, batch_round *round, bool is_complete) {
  if (call->count > 0 && !(is_complete && call->statuses))
    return refuse_items(call, PROVEC_ERR_NULL);
  provec_status status = run_rounds(call, round);
  pv_wipe(call->entropy, sizeof call->entropy);
  if (status != PROVEC_OK)
    return pv_leave_batch(refuse_items(call, status));

  uint64_t failures = 0;
  for (size_t i = 0; i < call->count; i++)
    failures |= call->statuses[i];
  return pv_leave_batch(failures ? PROVEC_ERR_BATCH_ITEM : PROVEC_OK);
}

/* Hands over an item's product, given how decoding its point went. Infinity is no error here. */
static provec_status deliver_product(uint8_t out[65], size_t *out_len, const uint8_t product[65],
                                     provec_status decoded) {
  provec_status status = decoded == PROVEC_ERR_POINT_INFINITY ? PROVEC_OK : decoded;
  memcpy(out, product, 65);
  zero_on_failure(decoded, out, 65);
  *out_len = status == PROVEC_OK ? (size_t)(65 - 64 * word_is_zero(out[0])) : 0;
  return status;
}

void pv_mult_round(const batch_call *call, const batch_kernels *kernels, size_t first,
                   size_t count) {
  uint8_t scalars[BATCH_MOST * 32] = {0}, points[BATCH_MOST * 65] = {0}, products[BATCH_MOST * 65];
  provec_status *statuses = call->statuses + first;
  memcpy(scalars, call->scalars + 32 * first, 32 * count);
  for (size_t i = 0; i < count; i++) {
    const provec_bytes *point = &call->points[first + i];
    statuses[i] = call->curve->group->decode(points + 65 * i, point->data, point->len);
  }
  kernels->mult(products, scalars, points);
  for (size_t i = 0; i < count; i++)
    statuses[i] = deliver_product(call->out + 65 * (first + i), call->out_lens + first + i,
                                  products + 65 * i, statuses[i]);
}
