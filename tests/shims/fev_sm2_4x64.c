#define PV_CURVE sm2
#define PV_MULTIPLIER 64
#include "fev.h"
