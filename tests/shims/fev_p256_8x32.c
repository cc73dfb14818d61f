#define PV_CURVE p256
#define PV_LANES 8
#include "fev.h"
