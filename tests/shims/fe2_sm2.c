#define PV_CURVE sm2
#include "fe2.h"
