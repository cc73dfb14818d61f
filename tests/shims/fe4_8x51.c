/* The X25519 field of the kernel ifma-8x1. */
#define PV_LANES 8
#define PV_MULTIPLIER 52
#include "fe4.h"
