/* Making and opening prepared keys, on either curve. */
#include "protocol/prepared.h"

provec_status pv_make_key_table(const pv_group *group, pv_key_row rows[KEY_ROWS],
                                const pv_point *q) {
  pv_point bases[2];
  bases[0] = *q;
  for (size_t i = 0; i < KEY_ROWS; i++)
    TRY(pv_make_key_row(group->table, rows[i], &bases[1 - i % 2], &bases[i % 2]));
  return PROVEC_OK;
}

provec_status pv_take_prepared(const pv_group *group, pv_point *q, const uint8_t tag[TAG_BYTES],
                               const void *public_key) {
  TRY(check_tag(tag, group->prepared_tag));
  return pv_take_point(group, q, AS_OBJECT(public_key));
}
