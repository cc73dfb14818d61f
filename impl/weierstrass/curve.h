/* What each tier of each curve offers to the public calls.
 *
 * Kernels pass a point as 65 bytes: 04, x and y for a finite point of the curve, with both
 * coordinates below p, and all zeros for infinity. A scalar is any 32 bytes, big-endian. A kernel's
 * output must not overlap an input, and its caller wipes the stack. */
#ifndef PROVEC_WEIERSTRASS_CURVE_H
#define PROVEC_WEIERSTRASS_CURVE_H

#include "core/tier.h"

enum { POINT_BYTES = 65, COMPRESSED_POINT_BYTES = 33, POINT_UNCOMPRESSED = 4 };

typedef struct {
  /* Checks that x and y, 32 bytes each, are below p and satisfy the curve's equation. */
  provec_status (*check_vartime)(const uint8_t xy[64]);
  /* From 02 or 03 and x, gives x and the y that passes the check if any does. */
  void (*decompress_vartime)(uint8_t xy[64], const uint8_t compressed[33]);
  /* out = scalar * point, for a finite point. */
  void (*mult)(uint8_t out[65], const uint8_t scalar[32], const uint8_t point[65]);
  /* out = scalar * G. */
  void (*base_mult)(uint8_t out[65], const uint8_t scalar[32]);
  /* out = u * p + v * q. */
  void (*double_mult_vartime)(uint8_t out[65], const uint8_t u[32], const uint8_t p[65],
                              const uint8_t v[32], const uint8_t q[65]);
} curve_kernels;

#endif
