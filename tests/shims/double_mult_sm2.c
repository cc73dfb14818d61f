#include "weierstrass/sm2_constants.h"

#include "double_mult.h"
