/* Defines the public call that prepares a key, for PV_CURVE. */
#include "protocol/prepared.h"

_Static_assert(sizeof((PV_CALL(prepared) *)0)->table == KEY_ROWS * sizeof(pv_key_row),
               "the public type holds every row");

/* It copies the key before it writes. */
static provec_status prepare(PV_CALL(prepared) * prepared, const PV_CALL(public) * key) {
  if (!prepared || !key)
    return PROVEC_ERR_NULL;
  const pv_group *group = &PV_OF_CURVE(group);
  const PV_CALL(public) copy = *key;
  pv_point q;
  TRY(pv_take_point(group, &q, AS_OBJECT(&copy)));
  TRY(pv_make_key_table(group, prepared->table, &q));
  memcpy(prepared->tag, group->prepared_tag, TAG_BYTES);
  prepared->public_key = copy;
  return PROVEC_OK;
}

provec_status PV_CALL(prepared_init)(PV_CALL(prepared) * prepared, const PV_CALL(public) * key) {
  return pv_leave_public(zero_on_failure(prepare(prepared, key), prepared, sizeof *prepared));
}
