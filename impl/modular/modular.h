/* Constant-time arithmetic modulo a group order, or modulo a field prime for inversion.
 *
 * A number is 32 bytes, big-endian. An input may be any number, the modulus or more included; a
 * result is below the modulus. Outputs may alias inputs. Temporaries are left to pv_leave. */
#ifndef PROVEC_MODULAR_MODULAR_H
#define PROVEC_MODULAR_MODULAR_H

#include <stdint.h>

/* An odd m with 2^256 / 3 < m < 2^256 - 2^212. Words run from the least significant. */
typedef struct {
  uint64_t value[4];     /* m */
  uint64_t inverse[4];   /* 1/m modulo 2^256 */
  uint64_t r_squared[4]; /* 2^512 modulo m */
} pv_modulus;

extern const pv_modulus pv_p256_p, pv_p256_n, pv_sm2_p, pv_sm2_n, pv_x25519_p;

/* The tests give 1 or 0. */
uint64_t pv_mod_is_reduced(const uint8_t a[32], const pv_modulus *m); /* a < m */
uint64_t pv_mod_in_range(const uint8_t a[32], const pv_modulus *m);   /* 0 < a < m */
uint64_t pv_mod_is_zero(const uint8_t a[32], const pv_modulus *m);    /* m divides a */

void pv_mod_reduce(uint8_t out[32], const uint8_t a[32], const pv_modulus *m);
void pv_mod_add(uint8_t out[32], const uint8_t a[32], const uint8_t b[32], const pv_modulus *m);
void pv_mod_sub(uint8_t out[32], const uint8_t a[32], const uint8_t b[32], const pv_modulus *m);
void pv_mod_mul(uint8_t out[32], const uint8_t a[32], const uint8_t b[32], const pv_modulus *m);

/* 1/a, by safegcd. The inverse of 0 is 0. */
void pv_mod_inv(uint8_t out[32], const uint8_t a[32], const pv_modulus *m);

#endif
