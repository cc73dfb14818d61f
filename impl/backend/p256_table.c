/* The table of P-256. */
#define PV_CURVE p256

#include "backend/curve_table.h"

PV_DEFINE_TABLE(PV_CURVE_KERNELS);
