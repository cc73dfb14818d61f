/* The kernels of SM2. */
#include "weierstrass/sm2_constants.h"

#define CURVE_KERNELS pv_sm2
#include "weierstrass/kernels.h"
