/* The library's one source of randomness. It keeps no state, so it is safe across a fork. */
#ifndef PROVEC_BASE_RANDOM_H
#define PROVEC_BASE_RANDOM_H

#include "provec.h"

provec_status pv_random(uint8_t out[32]);

#endif
