#define PV_CURVE p256
#include "fev.h"
