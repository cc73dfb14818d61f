/* The public calls on points of P-256 and SM2: argument checks, decoding and dispatch. */
#include <string.h>

#include "core/kernel.h"
#include "core/leave.h"
#include "core/secret.h"
#include "provec.h"
#include "weierstrass/curve.h"

PV_TIER_TABLE(curve_kernels, pv_p256);
PV_TIER_TABLE(curve_kernels, pv_sm2);

/* A curve is its kernels on each tier. */
typedef const curve_kernels *const *curve_tiers;

/* Validates a point. `point` gets its 65 bytes, or zeros on any error, infinity included. */
static provec_status point_decode(const curve_kernels *kernels, uint8_t point[POINT_BYTES],
                                  const uint8_t *bytes, size_t length) {
  memset(point, 0, POINT_BYTES);
  if (length == 0)
    return PROVEC_ERR_POINT_LENGTH;
  const uint8_t prefix = bytes[0];
  if (prefix == 0)
    return length == 1 ? PROVEC_ERR_POINT_INFINITY : PROVEC_ERR_POINT_LENGTH;
  if (prefix < 2 || prefix > POINT_UNCOMPRESSED)
    return PROVEC_ERR_POINT_PREFIX;

  uint8_t xy[64], compressed[COMPRESSED_POINT_BYTES] = {prefix};
  if (length == POINT_BYTES && prefix == POINT_UNCOMPRESSED) {
    memcpy(xy, bytes + 1, sizeof xy);
  } else if (length == COMPRESSED_POINT_BYTES && prefix != POINT_UNCOMPRESSED) {
    memcpy(compressed + 1, bytes + 1, 32);
    kernels->decompress_vartime(xy, compressed);
  } else {
    return PROVEC_ERR_POINT_LENGTH;
  }

  provec_status status = kernels->check_vartime(xy);
  if (status == PROVEC_OK) {
    point[0] = POINT_UNCOMPRESSED;
    memcpy(point + 1, xy, sizeof xy);
  }
  return status;
}

/* point_decode for the multiplications, which accept infinity. */
static provec_status point_decode_operand(const curve_kernels *kernels, uint8_t point[POINT_BYTES],
                                          const uint8_t *bytes, size_t length) {
  provec_status status = point_decode(kernels, point, bytes, length);
  return status == PROVEC_ERR_POINT_INFINITY ? PROVEC_OK : status;
}

/* Hands a result to the caller, last of all, since `out` may overlap an input. On failure the
 * result is zeros. */
static provec_status point_deliver(uint8_t *out, size_t *out_len, uint8_t result[POINT_BYTES],
                                   provec_status status) {
  if (out)
    memcpy(out, result, POINT_BYTES);
  if (out_len)
    *out_len = status == PROVEC_OK ? (size_t)(POINT_BYTES - 64 * word_is_zero(result[0])) : 0;
  return status;
}

static provec_status curve_decode_point(curve_tiers curve, uint8_t *out, const uint8_t *bytes,
                                        size_t length) {
  uint8_t result[POINT_BYTES] = {0};
  int tier;
  provec_status status = out && bytes ? pv_narrow_tier(&tier) : PROVEC_ERR_NULL;
  if (status == PROVEC_OK)
    status = point_decode(curve[tier], result, bytes, length);
  pv_clear_registers();
  return point_deliver(out, NULL, result, status);
}

static PV_WORKER provec_status curve_mult(curve_tiers curve, uint8_t *out, size_t *out_len,
                                          const uint8_t *scalar, const uint8_t *bytes,
                                          size_t length) {
  uint8_t result[POINT_BYTES] = {0}, point[POINT_BYTES];
  int tier;
  provec_status status =
      out && out_len && scalar && bytes ? pv_narrow_tier(&tier) : PROVEC_ERR_NULL;
  if (status != PROVEC_OK)
    return point_deliver(out, out_len, result, status);

  const curve_kernels *kernels = curve[tier];
  int by_coz = pv_kernel(PV_MULT, tier) == PV_MULT_COZ;
  status = point_decode_operand(kernels, point, bytes, length);
  if (point[0] != 0)
    (by_coz ? kernels->mult_coz : kernels->mult)(result, scalar, point);
  return point_deliver(out, out_len, result, status);
}

static PV_WORKER provec_status curve_base_mult(curve_tiers curve, uint8_t *out, size_t *out_len,
                                               const uint8_t *scalar) {
  uint8_t result[POINT_BYTES] = {0};
  int tier;
  provec_status status = out && out_len && scalar ? pv_narrow_tier(&tier) : PROVEC_ERR_NULL;
  if (status == PROVEC_OK)
    curve[tier]->base_mult(result, scalar);
  return point_deliver(out, out_len, result, status);
}

static provec_status curve_double_mult_vartime(curve_tiers curve, uint8_t *out, size_t *out_len,
                                               const uint8_t *u, const uint8_t *p_bytes,
                                               size_t p_length, const uint8_t *v,
                                               const uint8_t *q_bytes, size_t q_length) {
  uint8_t result[POINT_BYTES] = {0}, p[POINT_BYTES], q[POINT_BYTES];
  int tier;
  provec_status status =
      out && out_len && u && p_bytes && v && q_bytes ? pv_narrow_tier(&tier) : PROVEC_ERR_NULL;
  if (status != PROVEC_OK)
    return point_deliver(out, out_len, result, status);

  const curve_kernels *kernels = curve[tier];
  provec_status p_status = point_decode_operand(kernels, p, p_bytes, p_length);
  provec_status q_status = point_decode_operand(kernels, q, q_bytes, q_length);
  status = p_status != PROVEC_OK ? p_status : q_status;
  if (pv_kernel(PV_DOUBLE_MULT, tier) == PV_DOUBLE_MULT_HAMBURG && p[0] != 0 && q[0] != 0)
    kernels->ladder_sum(result, u, p, v, q);
  else if (status == PROVEC_OK)
    kernels->double_mult_vartime(result, u, p, v, q);
  pv_clear_registers();
  return point_deliver(out, out_len, result, status);
}

#define POINT_CALLS(name)                                                                          \
  provec_status provec_##name##_decode_point(uint8_t out[65], const uint8_t *point,                \
                                             size_t point_len) {                                   \
    return curve_decode_point(pv_##name##_by_tier, out, point, point_len);                         \
  }                                                                                                \
  provec_status provec_##name##_mult(uint8_t out[65], size_t *out_len, const uint8_t scalar[32],   \
                                     const uint8_t *point, size_t point_len) {                     \
    return pv_leave(curve_mult(pv_##name##_by_tier, out, out_len, scalar, point, point_len));      \
  }                                                                                                \
  provec_status provec_##name##_base_mult(uint8_t out[65], size_t *out_len,                        \
                                          const uint8_t scalar[32]) {                              \
    return pv_leave(curve_base_mult(pv_##name##_by_tier, out, out_len, scalar));                   \
  }                                                                                                \
  provec_status provec_##name##_double_mult_vartime(                                               \
      uint8_t out[65], size_t *out_len, const uint8_t u[32], const uint8_t *p, size_t p_len,       \
      const uint8_t v[32], const uint8_t *q, size_t q_len) {                                       \
    return curve_double_mult_vartime(pv_##name##_by_tier, out, out_len, u, p, p_len, v, q, q_len); \
  }

POINT_CALLS(p256)
POINT_CALLS(sm2)
