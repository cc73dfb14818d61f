/* The operations on doubles of base/vec_fma.h, and X25519 under a given MXCSR. */
#define PV_MULTIPLIER 53
#include "base/compiler.h"
#include "provec.h"
#include "shim.h"

PV_BEGIN_FMA
#include "base/vec_fma.h"

PV_NOINLINE void all_four(uint64_t *r, uint64_t a, uint64_t b, uint64_t c, size_t lane) {
  vec x = vec_splat(a), y = vec_splat(b), z = vec_splat(c);
  r[0] = vec_fadd(x, y)[lane];
  r[1] = vec_fsub(x, y)[lane];
  r[2] = vec_fmadd(x, y, z)[lane];
  r[3] = vec_fmsub(x, y, z)[lane];
}

/* a + b, a - b, a * b + c and a * b - c, as one lane has them. */
SHIM void operations(uint64_t *r, uint64_t a, uint64_t b, uint64_t c, size_t lane) {
  unsigned callers = vec_enter_nearest();
  all_four(r, a, b, c, lane);
  vec_leave_nearest(callers);
}

/* On the tier avx2 and under `mxcsr`: four secrets, one secret, four public keys, one public key,
 * and one multiple on the curve whose A is the second u. Writes MXCSR as each call leaves it. */
SHIM provec_status calls_under(uint8_t *out, uint32_t *after, uint32_t mxcsr, const uint8_t *keys,
                               const uint8_t *us) {
  provec_status statuses[4], status = provec_tier_set("avx2");
  unsigned own = _mm_getcsr();
  for (int call = 0; call < 5 && status == PROVEC_OK; call++) {
    _mm_setcsr(mxcsr);
    status = call == 0   ? provec_x25519_batch(out, statuses, keys, us, 4)
             : call == 1 ? provec_x25519(out + 128, keys, us)
             : call == 2 ? provec_x25519_public_key_batch(out + 160, keys, 4)
             : call == 3 ? provec_x25519_public_key(out + 288, keys)
                         : provec_montgomery_mult(out + 320, us + 32, keys, us);
    after[call] = _mm_getcsr();
    _mm_setcsr(own);
  }
  return status;
}
PV_END_FMA
