/* The kernels of SM2 on a narrow tier. */
#define PV_CURVE sm2
#define PV_MULTIPLIER PV_TIER_MULTIPLIER

#include "backend/curve_batch_kernels.h"
#include "backend/curve_exchange_kernels.h"
#include "backend/curve_kernels.h"
#include "backend/curve_papers_kernels.h"
#include "backend/curve_prepared_kernels.h"

#if !PV_HAS_NARROW_FLAGS
#error "compile *.tier.c once with -DPV_TIER=portable, and once with -DPV_TIER=avx2 -mavx2"
#endif
