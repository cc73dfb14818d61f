/* The X25519 field of the kernels fma-4way and fma-4x1. */
#define PV_MULTIPLIER 53
#include "base/compiler.h"

PV_BEGIN_FMA
#include "fe4.h"
PV_END_FMA
