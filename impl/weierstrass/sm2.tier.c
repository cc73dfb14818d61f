/* The kernels of SM2. */
#include "weierstrass/sm2_constants.h"

#include "weierstrass/kernels.h"
