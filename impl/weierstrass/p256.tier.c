/* The kernels of P-256. */
#include "weierstrass/p256_constants.h"

#include "weierstrass/kernels.h"
