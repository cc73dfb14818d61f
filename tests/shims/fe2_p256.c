#include "weierstrass/p256_constants.h"

#include "fe2.h"
