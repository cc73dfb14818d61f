/* The public call for any Montgomery curve modulo p = 2^255 - 19. */
#include "backend/x25519_table.h"
#include "base/bytes.h"
#include "protocol/call.h"

static provec_status check_coefficient(const uint8_t coefficient[32]) {
  const uint64_t p_low = UINT64_MAX - 18, p_top = UINT64_MAX >> 1;
  uint64_t low = load64_le(coefficient), second = load64_le(coefficient + 8);
  uint64_t third = load64_le(coefficient + 16), top = load64_le(coefficient + 24);
  bool near_zero = (second | third | top) == 0;
  bool near_p = (second & third) == UINT64_MAX && top == p_top;
  if (top > p_top || (near_p && low >= p_low))
    return PROVEC_ERR_COEFFICIENT_RANGE;
  if ((near_zero && low == 2) || (near_p && low == p_low - 2))
    return PROVEC_ERR_SINGULAR_CURVE;
  return PROVEC_OK;
}

static provec_status multiply(uint8_t product[32], const uint8_t given_coefficient[32],
                              const uint8_t given_scalar[32], const uint8_t u[32]) {
  if (!given_coefficient || !given_scalar || !u)
    return PROVEC_ERR_NULL;
  uint8_t coefficient[32], scalar[32];
  memcpy(scalar, given_scalar, sizeof scalar);
  memcpy(coefficient, given_coefficient, sizeof coefficient);
  TRY(check_coefficient(coefficient));
  return pv_any_curve(product, coefficient, scalar, u);
}

static PV_WORKER provec_status deliver(uint8_t out[32], const uint8_t coefficient[32],
                                       const uint8_t scalar[32], const uint8_t u[32]) {
  uint8_t product[32] = {0}; /* apart from `out`, which may be an input */
  provec_status status = multiply(product, coefficient, scalar, u);
  memcpy(out, product, sizeof product);
  return status;
}

provec_status provec_montgomery_mult(uint8_t out[32], const uint8_t coefficient[32],
                                     const uint8_t scalar[32], const uint8_t u[32]) {
  return out ? pv_leave(deliver(out, coefficient, scalar, u)) : PROVEC_ERR_NULL;
}
