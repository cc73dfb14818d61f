/* The library's one source of randomness. It keeps no state, so it is safe across a fork. */
#include <sys/random.h>

#include "protocol/group.h"

provec_status pv_random(uint8_t out[32]) {
  return getentropy(out, 32) == 0 ? PROVEC_OK : PROVEC_ERR_RANDOM;
}
