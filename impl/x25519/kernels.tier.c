/* Instantiates the X25519 kernels for one tier. */
#include "x25519/kernels.h"

#include "core/tier.h"
#include "x25519/ladder_4way.h"
#include "x25519/ladder_batch.h"

const x25519_kernels PV_TIERED(pv_x25519) = {x25519_4way_kernel, x25519_batch_kernel};
