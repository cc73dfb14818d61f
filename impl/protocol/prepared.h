/* Public keys of P-256 and SM2 with a table of their multiples. */
#ifndef PROVEC_PROTOCOL_PREPARED_H
#define PROVEC_PROTOCOL_PREPARED_H

#include "protocol/keys.h"

enum { KEY_ROWS = 44 };

provec_status pv_make_key_table(const pv_group *group, pv_key_row rows[KEY_ROWS],
                                const pv_point *q);

/* Checks the tag of a prepared key, and gives the point of the public object in it. */
provec_status pv_take_prepared(const pv_group *group, pv_point *q, const uint8_t tag[TAG_BYTES],
                               const void *public_key);

#endif
