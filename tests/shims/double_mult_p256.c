#include "weierstrass/p256_constants.h"

#include "double_mult.h"
