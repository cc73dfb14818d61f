/* What the public calls share: checking arguments, and leaving nothing behind on failure.
 *
 * A public call validates each input once, into a typed copy, and from then on uses the copy:
 * another thread may be changing the original. It ends with one pv_leave. Nothing here calls a
 * public call. */
#ifndef PROVEC_PROTOCOL_CALL_H
#define PROVEC_PROTOCOL_CALL_H

#include <stdbool.h>
#include <string.h>

#include "base/compiler.h"
#include "base/leave.h"
#include "base/secret.h"
#include "base/try.h"

static inline size_t min_size(size_t a, size_t b) {
  return a < b ? a : b;
}

/* An empty input may be NULL; no other may. */
static inline bool is_missing(const void *input, size_t length) {
  return !input && length > 0;
}

static inline provec_status first_failure(provec_status first, provec_status second) {
  return first != PROVEC_OK ? first : second;
}

/* In constant time. */
static inline bool bytes_are_equal(const uint8_t *a, const uint8_t *b, size_t size) {
  uint64_t difference = 0;
  for (size_t i = 0; i < size; i++)
    difference |= (uint8_t)(a[i] ^ b[i]);
  return word_is_zero(difference);
}

/* Fills `out` with the first bytes of an input, and then with zeros. */
static inline void copy_padded(uint8_t *out, size_t size, const uint8_t *input, size_t length) {
  memset(out, 0, size);
  if (length > 0)
    memcpy(out, input, min_size(length, size));
}

static inline provec_status zero_on_failure(provec_status status, void *out, size_t size) {
  if (status != PROVEC_OK && out)
    memset(out, 0, size);
  return status;
}

static inline provec_status zero_sized_on_failure(provec_status status, uint8_t *out,
                                                  size_t *out_len, size_t capacity) {
  if (status != PROVEC_OK && out_len)
    *out_len = 0;
  return zero_on_failure(status, out, capacity);
}

PV_LEAVING provec_status finish(provec_status status, void *out, size_t size) {
  return pv_leave(zero_on_failure(status, out, size));
}

#endif
