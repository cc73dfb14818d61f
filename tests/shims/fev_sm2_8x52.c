#define PV_CURVE sm2
#define PV_LANES 8
#define PV_MULTIPLIER 52
#include "fev.h"
