/* The X25519 field of the kernel ifma-4way. */
#define PV_MULTIPLIER 52
#include "fe4.h"
