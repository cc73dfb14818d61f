/* The batches of P-256 on eight lanes. */
#define PV_CURVE p256
#define PV_TIER avx512
#define PV_LANES 8

#include "backend/curve_batch_kernels.h"
