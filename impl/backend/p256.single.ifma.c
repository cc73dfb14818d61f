/* The kernels of P-256 for one operation, on four lanes of 52-bit multiply-add. */
#define PV_CURVE p256
#define PV_TIER ifma
#define PV_MULTIPLIER 52

#include "backend/curve_kernels.h"
#include "backend/curve_prepared_kernels.h"
