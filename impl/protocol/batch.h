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

  /* The texts are digests or messages, and a call has the function for its kind. `digest` gives an
   * item's e, and on failure leaves it alone. `hash_messages` gives that of each item of a round,
   * and fails those whose ID or message is bad. It reads their keys only if there are IDs. */
  provec_status (*digest)(uint8_t e[32], const struct pv_batch *call, size_t item);
  void (*hash_messages)(uint8_t *es, const struct pv_batch *call, size_t first,
                        const pv_point *keys, size_t count);
  const void *texts;
  const provec_bytes *ids;

  /* A hedged batch has this: the scheme's hash, on the seeds of a round's nonces. */
  void (*hash_seeds)(uint8_t *nonces, const uint8_t *seeds, size_t count);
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
