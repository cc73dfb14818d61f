/* The work of the public calls of ECDH. */
#ifndef PROVEC_PROTOCOL_ECDH_H
#define PROVEC_PROTOCOL_ECDH_H

#include "protocol/curve_batch.h"

provec_status pv_ecdh(const pv_group *group, uint8_t secret[32], const pv_given *key,
                      const pv_given *peer_key);

pv_round pv_ecdh_round;

#endif
