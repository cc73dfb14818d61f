/* Running a batch, and the round of a batch of multiplications. */
#include "protocol/batch.h"

provec_status pv_item_secret(const pv_batch *call, pv_secret *secret, size_t item) {
  if (call->private_object)
    return pv_take_secret(call->group, secret, AS_OBJECT(call->private_object));
  return pv_take_secret(call->group, secret, AS_BYTES(call->scalars + 32 * item, 32));
}

provec_status pv_item_point(const pv_batch *call, pv_point *point, size_t item) {
  if (call->public_object)
    return pv_take_point(call->group, point, AS_OBJECT(call->public_object));
  return pv_take_point(call->group, point,
                       AS_BYTES(call->points[item].data, call->points[item].len));
}

/* Fails every item for one reason. */
static provec_status refuse_items(const pv_batch *call, provec_status reason) {
  for (size_t i = 0; call->statuses && i < call->count; i++)
    call->statuses[i] = reason;
  zero_on_failure(reason, call->out_lens, call->count * sizeof(size_t));
  return zero_on_failure(reason, call->out, call->count * call->out_size);
}

static provec_status check_object(const pv_batch *call) {
  if (call->private_object)
    return check_tag(call->private_object, call->group->private_tag);
  return call->public_object ? check_tag(call->public_object, call->group->public_tag) : PROVEC_OK;
}

static PV_WORKER provec_status run_rounds(pv_batch *call, pv_round *round) {
  int tier;
  TRY(pv_tier(&tier));
  if (call->hash_seeds && call->count > 0)
    TRY(pv_random(call->entropy));
  /* Messages are hashed with the object's Z, which one of another type is too small to hold. */
  if (call->hash_messages && call->count > 0 && check_object(call) != PROVEC_OK) {
    refuse_items(call, PROVEC_ERR_KEY_OBJECT);
    return PROVEC_OK;
  }
  for (size_t first = 0; first < call->count; first += PV_ROUND)
    TRY(round(call, first, min_size(call->count - first, PV_ROUND)));
  return PROVEC_OK;
}

provec_status pv_run_batch(pv_batch *call, pv_round *round, bool is_complete) {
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

provec_status pv_product_round(const pv_batch *call, size_t first, size_t count) {
  uint8_t scalars[PV_ROUND * 32] = {0}, products[PV_ROUND * POINT_BYTES];
  pv_point points[PV_ROUND] = {0};
  provec_status *statuses = call->statuses + first;
  memcpy(scalars, call->scalars + 32 * first, 32 * count);
  for (size_t i = 0; i < count; i++)
    statuses[i] = pv_item_point(call, &points[i], first + i);
  TRY(pv_mult_round(call->group->table, products, scalars, points, count));
  for (size_t i = 0; i < count; i++) {
    uint8_t *product = products + POINT_BYTES * i;
    zero_on_failure(statuses[i], product, POINT_BYTES); /* the multiple of infinity too */
    statuses[i] = pv_deliver_point(call->out + POINT_BYTES * (first + i),
                                   call->out_lens + first + i, product, as_operand(statuses[i]));
  }
  return PROVEC_OK;
}
