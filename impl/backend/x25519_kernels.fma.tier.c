/* The kernels of X25519 on fused multiply-adds. The tier portable has none. */
#define PV_CURVE x25519
#define PV_MULTIPLIER 53

#include "backend/contracts.h"

#if !PV_HAS_NARROW_FLAGS
#error "compile *.tier.c once with -DPV_TIER=portable, and once with -DPV_TIER=avx2 -mavx2"
#endif

#if PV_IS_AVX2
PV_BEGIN_FMA

#include "curve/edwards_keygen.h"
#include "curve/ladder_4way.h"
#include "curve/ladder_batch.h"

void PV_KERNEL(fma_four_way)(uint8_t *out, const uint8_t *key, const uint8_t *u) {
  unsigned callers = vec_enter_nearest();
  x25519_4way_kernel(out, key, u);
  vec_leave_nearest(callers);
}

void PV_KERNEL(fma_ladder_batch)(uint8_t *out, const uint8_t *keys, const uint8_t *us) {
  unsigned callers = vec_enter_nearest();
  x25519_batch_kernel(out, keys, us);
  vec_leave_nearest(callers);
}

void PV_KERNEL(fma_edwards_batch)(uint8_t *out, const uint8_t *keys) {
  unsigned callers = vec_enter_nearest();
  x25519_edwards_batch_kernel(out, keys);
  vec_leave_nearest(callers);
}

void PV_KERNEL(fma_edwards)(uint8_t *out, const uint8_t *key) {
  unsigned callers = vec_enter_nearest();
  x25519_edwards_kernel(out, key);
  vec_leave_nearest(callers);
}

void PV_KERNEL(fma_any_curve)(uint8_t *out, const uint8_t *coefficient, const uint8_t *scalar,
                              const uint8_t *u) {
  unsigned callers = vec_enter_nearest();
  montgomery_4way_kernel(out, coefficient, scalar, u);
  vec_leave_nearest(callers);
}

PV_END_FMA
#endif
