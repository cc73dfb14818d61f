/* The kernels of P-256. */
#include "weierstrass/p256_constants.h"

#define CURVE_KERNELS pv_p256
#include "weierstrass/kernels.h"
