/* The form of an ECDSA signature that has s in the lower half. */
#include "field/modular.h"
#include "protocol/call.h"

/* 1 if a < b, as big-endian numbers. */
static uint64_t is_less(const uint8_t a[32], const uint8_t b[32]) {
  uint64_t borrow = 0;
  for (int i = 31; i >= 0; i--)
    borrow = ((uint64_t)a[i] - b[i] - borrow) >> 63;
  return borrow;
}

static provec_status normalize_s(uint8_t out[64], const uint8_t signature[64]) {
  if (!out || !signature)
    return PROVEC_ERR_NULL;
  const uint8_t zero[32] = {0};
  uint8_t r[32], s[32], negated[32];
  memcpy(r, signature, 32);
  memcpy(s, signature + 32, 32);
  pv_mod_sub(negated, zero, s, &pv_p256_n);
  uint64_t is_high = mask_of_bit(is_less(negated, s));
  memcpy(out, r, 32);
  for (int i = 0; i < 32; i++)
    out[32 + i] = (uint8_t)(s[i] ^ ((s[i] ^ negated[i]) & is_high));
  return pv_mod_in_range(r, &pv_p256_n) & pv_mod_in_range(s, &pv_p256_n) ? PROVEC_OK
                                                                         : PROVEC_ERR_BAD_SIGNATURE;
}

provec_status provec_p256_normalize_s(uint8_t out[64], const uint8_t signature[64]) {
  return pv_leave_public(zero_on_failure(normalize_s(out, signature), out, 64));
}
