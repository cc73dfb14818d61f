#define PV_CURVE sm2
#include "fev.h"
