/* The kernel of SM3 with the rotations and the ternary logic of AVX-512VL. */
#define PV_CURVE sm3
#define PV_TIER avx512
#define PV_LANES 8
#define PV_SM3_BLOCKS 8

#include "backend/contracts.h"
#include "base/vec.h" /* which checks the tier's flags */
#include "hash/sm3_lanes.h"

void PV_KERNEL(lanes)(uint32_t *chains, const uint8_t *blocks) {
  sm3_compress_lanes(chains, blocks);
}
