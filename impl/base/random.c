/* Randomness from the operating system. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* macOS declares getentropy only in the first, and musl only in the second. */
#include <sys/random.h>
#include <unistd.h>

#include "base/random.h"

provec_status pv_random(uint8_t out[32]) {
  return getentropy(out, 32) == 0 ? PROVEC_OK : PROVEC_ERR_RANDOM;
}
