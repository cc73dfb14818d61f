/* The public calls on keys. The including file defines GROUP and CALL(name) for its curve. */
#include "protocol/group.h"

provec_status CALL(keygen)(uint8_t private_key[32], uint8_t public_key[65]) {
  provec_status status = pv_keygen(&GROUP, private_key, public_key);
  return finish(zero_on_failure(status, private_key, 32), public_key, 65);
}

provec_status CALL(public_key)(uint8_t public_key[65], const uint8_t private_key[32]) {
  return finish(pv_public_key(&GROUP, public_key, private_key), public_key, 65);
}

static PV_WORKER provec_status check_given_key(const uint8_t private_key[32]) {
  uint8_t d[32];
  return pv_take_private_key(&GROUP, d, private_key);
}

provec_status CALL(check_private_key)(const uint8_t private_key[32]) {
  return pv_leave(check_given_key(private_key));
}

provec_status CALL(check_public_key)(const uint8_t *public_key, size_t public_key_len) {
  uint8_t point[65];
  return GROUP.decode(point, public_key, public_key_len);
}
