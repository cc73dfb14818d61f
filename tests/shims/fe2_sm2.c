#include "weierstrass/sm2_constants.h"

#include "fe2.h"
