/* The library's one source of randomness. It keeps no state, so it is safe across a fork. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* macOS declares getentropy only in the first, and musl only in the second. */
#include <sys/random.h>
#include <unistd.h>

#include "protocol/group.h"

provec_status pv_random(uint8_t out[32]) {
  return getentropy(out, 32) == 0 ? PROVEC_OK : PROVEC_ERR_RANDOM;
}
