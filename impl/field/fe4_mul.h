/* The products of the radix in use: fe4_mul, fe4_sqr and fe4_add_a24_times. */
#ifndef PROVEC_FIELD_FE4_MUL_H
#define PROVEC_FIELD_FE4_MUL_H

#include "field/fe4_mul.5x51.h"
#include "field/fe4_mul.9x29.h"
#include "field/fe4_mul.doubles.h"
#include "field/fe4_mul.scalar.h"

#endif
