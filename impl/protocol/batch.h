/* What the batch calls on P-256 and SM2 share.
 *
 * A batch runs in rounds of PV_ROUND items. A round prepares each item, multiplies all at once, and
 * finishes each item, with the very steps of the single call. The lanes of missing and refused
 * items may run too, and their results are dropped. */
#ifndef PROVEC_PROTOCOL_BATCH_H
#define PROVEC_PROTOCOL_BATCH_H

#include "protocol/signature.h"

/* The arguments of a batch call. Those that it lacks are zero. */
typedef struct pv_batch {
  const pv_group *group;
  const pv_scheme *scheme;
  size_t count;

  provec_status *statuses;
  uint8_t *out;
  size_t out_size; /* of one item */
  size_t *out_lens;

  /* One key for all items, or one for each. */
  const void *private_object, *public_object;
  const uint8_t *scalars;
  const provec_bytes *points;

  const uint8_t *nonces, *signatures;

  /* `digest` gives an item's e from the other two. It reads the item's key only if there are IDs.
   * On failure it leaves e alone. */
  provec_status (*digest)(uint8_t e[32], const struct pv_batch *call, size_t item,
                          const pv_point *key);
  const void *texts;
  const provec_bytes *ids;
  bool on_messages;

  bool is_hedged;
  uint8_t entropy[32]; /* drawn once for a hedged batch */
} pv_batch;

provec_status pv_item_secret(const pv_batch *call, pv_secret *secret, size_t item);
provec_status pv_item_point(const pv_batch *call, pv_point *point, size_t item);

/* Gives the output and the status of `count` items from `first` on, at most PV_ROUND. */
typedef provec_status pv_round(const pv_batch *call, size_t first, size_t count);

pv_round pv_product_round;

/* The whole of a public call. `is_complete` says that no pointer of it, statuses aside, is NULL. */
provec_status pv_run_batch(pv_batch *call, pv_round *round, bool is_complete);

#endif
