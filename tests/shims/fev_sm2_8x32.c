#define PV_CURVE sm2
#define PV_LANES 8
#include "fev.h"
