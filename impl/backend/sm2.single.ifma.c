/* The kernels of SM2 for one operation, on four lanes of 52-bit multiply-add. */
#define PV_CURVE sm2
#define PV_TIER ifma
#define PV_MULTIPLIER 52

#include "backend/curve_exchange_kernels.h"
#include "backend/curve_kernels.h"
#include "backend/curve_prepared_kernels.h"
