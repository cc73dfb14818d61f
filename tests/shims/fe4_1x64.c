/* The X25519 field of the kernel scalar. */
#define PV_LANES 1
#define PV_MULTIPLIER 64
#include "fe4.h"
