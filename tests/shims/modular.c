/* Arithmetic modulo each prime. `which` is the place of the modulus in `moduli`. */
#include "field/modular.h"
#include "shim.h"

static const pv_modulus *const moduli[] = {&pv_p256_p, &pv_p256_n, &pv_sm2_p, &pv_sm2_n,
                                           &pv_x25519_p};

#define TEST(name)                                                                                 \
  SHIM uint64_t name(const uint8_t *a, int which) {                                                \
    return pv_##name(a, moduli[which]);                                                            \
  }
#define UNARY(name)                                                                                \
  SHIM void name(uint8_t *out, const uint8_t *a, int which) {                                      \
    pv_##name(out, a, moduli[which]);                                                              \
  }
#define BINARY(name)                                                                               \
  SHIM void name(uint8_t *out, const uint8_t *a, const uint8_t *b, int which) {                    \
    pv_##name(out, a, b, moduli[which]);                                                           \
  }

TEST(mod_is_reduced)
TEST(mod_in_range)
TEST(mod_is_zero)
UNARY(mod_reduce)
UNARY(mod_inv)
BINARY(mod_add)
BINARY(mod_sub)
BINARY(mod_mul)
