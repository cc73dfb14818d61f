/* The batches of SM2 on eight lanes of 52-bit multiply-add. */
#define PV_CURVE sm2
#define PV_TIER ifma
#define PV_LANES 8
#define PV_MULTIPLIER 52

#include "backend/curve_batch_kernels.h"
