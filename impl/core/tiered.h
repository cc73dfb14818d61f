/* Names what a file *.tier.c defines after the tier that it is compiled for. */
#ifndef PROVEC_CORE_TIERED_H
#define PROVEC_CORE_TIERED_H

#include "core/compiler.h"

#define PV_TIERED(name) PV_JOIN(name, PV_TIER)

#define PV_IS_READY_portable 1
#ifdef __AVX2__
#define PV_IS_READY_avx2 1
#endif
#if !PV_TIERED(PV_IS_READY)
#error "compile *.tier.c once with -DPV_TIER=portable, and once with -DPV_TIER=avx2 -mavx2"
#endif

#endif
