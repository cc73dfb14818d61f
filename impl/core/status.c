/* The text of each status. */
#include "provec.h"

const char *provec_strerror(provec_status status) {
  switch (status) {
  case PROVEC_OK:
    return "success";
  case PROVEC_ERR_NULL:
    return "a required pointer is NULL";
  case PROVEC_ERR_TIER_UNKNOWN:
    return "unknown tier: PROVEC_TIER and provec_tier_set take \"portable\" or \"avx2\"";
  case PROVEC_ERR_TIER_UNSUPPORTED:
    return "this CPU cannot run the requested tier: unset PROVEC_TIER or choose \"portable\"";
  case PROVEC_ERR_ZERO_SECRET:
    return "the shared secret is all zero: the peer's X25519 key has small order";
  case PROVEC_ERR_BATCH_ITEM:
    return "at least one item of the batch failed: see the status of each";
  case PROVEC_ERR_POINT_PREFIX:
    return "the point does not start with 02, 03 or 04";
  case PROVEC_ERR_POINT_LENGTH:
    return "the point has the wrong length: 33 bytes after 02 or 03, 65 bytes after 04";
  case PROVEC_ERR_POINT_RANGE:
    return "a coordinate of the point is not below the field's prime";
  case PROVEC_ERR_POINT_OFF_CURVE:
    return "the point is not on the curve";
  case PROVEC_ERR_POINT_INFINITY:
    return "the point at infinity is not allowed here";
  }
  return "unknown status";
}
