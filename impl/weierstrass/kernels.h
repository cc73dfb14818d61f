/* Instantiates every kernel. Include a curve's generated headers first. */
#include "weierstrass/curve.h"
#include "weierstrass/field.h"
#include "weierstrass/field_invert.h"

const curve_kernels PV_TIERED(CURVE_KERNELS) = {
    .mult = 0,
};
