/* The batches of SM2 on eight lanes. */
#define PV_CURVE sm2
#define PV_TIER avx512
#define PV_LANES 8

#include "backend/curve_batch_kernels.h"
