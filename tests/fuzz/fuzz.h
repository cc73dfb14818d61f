/* What the libFuzzer targets share. */
#ifndef PROVEC_TESTS_FUZZ_H
#define PROVEC_TESTS_FUZZ_H

#undef NDEBUG
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/secret.h"
#include "provec.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A buffer of exactly `size` bytes, none of them zero, so that a call has to write each. */
static inline uint8_t *dirty_buffer(size_t size) {
  uint8_t *buffer = malloc(size);
  assert(buffer);
  return memset(buffer, 0xa5, size);
}

#endif
