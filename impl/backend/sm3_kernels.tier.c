/* The kernel of SM3 on a narrow tier. */
#define PV_CURVE sm3
#define PV_SM3_BLOCKS 8

#include "backend/contracts.h"
#include "hash/sm3_lanes.h"

#if !PV_HAS_NARROW_FLAGS
#error "compile *.tier.c once with -DPV_TIER=portable, and once with -DPV_TIER=avx2 -mavx2"
#endif

void PV_KERNEL(lanes)(uint32_t *chains, const uint8_t *blocks) {
  sm3_compress_lanes(chains, blocks);
}
