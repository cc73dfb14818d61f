/* Instantiates every kernel. Include a curve's generated headers first. */
#define BATCH_KERNELS PV_TIERED(PV_JOIN(CURVE_KERNELS, batch))

#include "core/tiered.h"
#include "lanes/hamburg_4way.h"
#include "lanes/kernels.h"
#include "weierstrass/curve.h"
#include "weierstrass/double_mult.h"
#include "weierstrass/ladder.h"
#include "weierstrass/point_bytes.h"

const curve_kernels PV_TIERED(CURVE_KERNELS) = {
    .check_vartime = point_check_vartime,
    .decompress_vartime = point_decompress_vartime,
    .mult = hamburg_mult,
    .mult_coz = ladder_mult,
    .base_mult = base_mult,
    .ladder_sum = ladder_sum,
    .double_mult_vartime = double_mult_vartime,
    .verify_mult = verify_mult,
};
