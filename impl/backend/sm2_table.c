/* The table of SM2. */
#define PV_CURVE sm2

#include "backend/curve_table.h"

PV_DEFINE_TABLE(PV_SM2_KERNELS);
