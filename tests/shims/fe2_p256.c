#define PV_CURVE p256
#include "fe2.h"
