#define PV_CURVE p256
#include "double_mult.h"
