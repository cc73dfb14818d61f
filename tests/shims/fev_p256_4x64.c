#define PV_CURVE p256
#define PV_MULTIPLIER 64
#include "fev.h"
