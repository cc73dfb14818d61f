/* Instantiates the X25519 kernels for one tier. */
#include "x25519/kernels.h"

#include "core/tiered.h"
#include "x25519/edwards_keygen.h"
#include "x25519/ladder_2way.h"
#include "x25519/ladder_4way.h"
#include "x25519/ladder_batch.h"

const x25519_kernels PV_TIERED(pv_x25519) = {
    .way2 = x25519_2way_kernel,
    .way4 = x25519_4way_kernel,
    .batch = x25519_batch_kernel,
    .edwards = x25519_edwards_kernel,
    .edwards_batch = x25519_edwards_batch_kernel,
    .any_curve = montgomery_4way_kernel,
};
