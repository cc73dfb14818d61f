/* Generating and validating X25519 keys. */
#include "protocol/group.h"

static provec_status x25519_keygen(uint8_t private_key[32], uint8_t public_key[32]) {
  if (!private_key || !public_key)
    return PROVEC_ERR_NULL;
  TRY(pv_random(private_key));
  return provec_x25519_public_key(public_key, private_key);
}

provec_status provec_x25519_keygen(uint8_t private_key[32], uint8_t public_key[32]) {
  provec_status status = x25519_keygen(private_key, public_key);
  return zero_on_failure(zero_on_failure(status, private_key, 32), public_key, 32);
}

provec_status provec_x25519_check_public_key(const uint8_t public_key[32]) {
  /* Zeros clamp to 2^254, which sends a point to zero just if its order is a power of two. */
  static const uint8_t power_of_two[32] = {0};
  uint8_t product[32];
  return provec_x25519(product, power_of_two, public_key);
}
