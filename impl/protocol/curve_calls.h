/* Defines the public calls on points, on keys as bytes and of ECDH, for PV_CURVE. */
#include "protocol/ecdh.h"

#define TABLE (&PV_OF_CURVE(table))
#define GROUP (&PV_OF_CURVE(group))

provec_status PV_CALL(decode_point)(uint8_t out[65], const uint8_t *point, size_t point_len) {
  return pv_leave_public(pv_decode_call(TABLE, out, point, point_len));
}

provec_status PV_CALL(mult)(uint8_t out[65], size_t *out_len, const uint8_t scalar[32],
                            const uint8_t *point, size_t point_len) {
  return pv_leave(pv_mult_call(TABLE, out, out_len, scalar, point, point_len));
}

provec_status PV_CALL(base_mult)(uint8_t out[65], size_t *out_len, const uint8_t scalar[32]) {
  return pv_leave(pv_base_mult_call(TABLE, out, out_len, scalar));
}

provec_status PV_CALL(double_mult_vartime)(uint8_t out[65], size_t *out_len, const uint8_t u[32],
                                           const uint8_t *p, size_t p_len, const uint8_t v[32],
                                           const uint8_t *q, size_t q_len) {
  return pv_leave_public(
      pv_double_mult_call_vartime(TABLE, out, out_len, u, p, p_len, v, q, q_len));
}

provec_status PV_CALL(keygen)(uint8_t private_key[32], uint8_t public_key[65]) {
  provec_status status = pv_keygen(GROUP, private_key, public_key);
  return finish(zero_on_failure(status, private_key, 32), public_key, 65);
}

provec_status PV_CALL(public_key)(uint8_t public_key[65], const uint8_t private_key[32]) {
  return finish(pv_public_key(GROUP, public_key, private_key), public_key, 65);
}

provec_status PV_CALL(check_private_key)(const uint8_t private_key[32]) {
  return pv_leave(pv_check_private_key(GROUP, private_key));
}

provec_status PV_CALL(check_public_key)(const uint8_t *public_key, size_t public_key_len) {
  pv_point point;
  return pv_leave_public(pv_decode_point(TABLE, &point, public_key, public_key_len));
}

provec_status PV_CALL(ecdh)(uint8_t secret[32], const uint8_t private_key[32],
                            const uint8_t *peer_key, size_t peer_key_len) {
  provec_status status =
      pv_ecdh(GROUP, secret, AS_BYTES(private_key, 32), AS_BYTES(peer_key, peer_key_len));
  return finish(status, secret, 32);
}

provec_status PV_CALL(key_ecdh)(uint8_t secret[32], const PV_CALL(private) * key,
                                const PV_CALL(public) * peer_key) {
  return finish(pv_ecdh(GROUP, secret, AS_OBJECT(key), AS_OBJECT(peer_key)), secret, 32);
}
