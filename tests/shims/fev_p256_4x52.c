#define PV_CURVE p256
#define PV_MULTIPLIER 52
#include "fev.h"
