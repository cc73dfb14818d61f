/* A program that wants only X25519, on a tier and with a kernel of its choice. */
#include <string.h>

#include "provec.h"

int main(void) {
  uint8_t a[32], b[32], a_public[32], b_public[32], a_secret[32], b_secret[32];
  return provec_tier_set("portable") || provec_kernel_set("x25519", "4way") ||
         provec_x25519_keygen(a, a_public) || provec_x25519_keygen(b, b_public) ||
         provec_x25519(a_secret, a, b_public) || provec_x25519(b_secret, b, a_public) ||
         memcmp(a_secret, b_secret, 32) != 0;
}
