/* Constant-time arithmetic modulo a group order, or modulo a field prime for inversion.
 *
 * A number is 32 bytes, big-endian. An input may be any number, the modulus or more included; a
 * result is below the modulus. Outputs may alias inputs. Temporaries are left to pv_leave. */
#ifndef PROVEC_FIELD_MODULAR_H
#define PROVEC_FIELD_MODULAR_H

#include "generated/moduli.h"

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
