#define PV_CURVE sm2
#include "double_mult.h"
