/* Deterministic nonces for ECDSA (RFC 6979, 3.2). The letters are those of its steps. */
#include "protocol/rfc6979.h"

#include "field/modular.h"
#include "protocol/call.h"

/* V = HMAC_K(V) */
static void rfc6979_advance(pv_rfc6979 *g, provec_hash hash) {
  uint8_t mac[SHA2_MAX_BYTES];
  size_t size = pv_sha2_bytes(hash);
  pv_hmac(mac, hash, g->key, g->value, size);
  memcpy(g->value, mac, size);
}

/* K = HMAC_K(V || separator || seed), and then V = HMAC_K(V). */
static void rfc6979_rekey(pv_rfc6979 *g, provec_hash hash, uint8_t separator, const uint8_t *seed,
                          size_t seed_len) {
  uint8_t input[HMAC_MAX_MESSAGE_BYTES], mac[SHA2_MAX_BYTES];
  size_t size = pv_sha2_bytes(hash);
  memcpy(input, g->value, size);
  input[size] = separator;
  memcpy(input + size + 1, seed, seed_len);
  pv_hmac(mac, hash, g->key, input, size + 1 + seed_len);
  memcpy(g->key, mac, size);
  rfc6979_advance(g, hash);
}

void pv_rfc6979_start(pv_rfc6979 *g, provec_hash hash, const uint8_t d[32], const uint8_t e[32]) {
  uint8_t seed[64];
  memcpy(seed, d, 32);
  pv_mod_reduce(seed + 32, e, &pv_p256_n);
  memset(g->value, 0x01, sizeof g->value);         /* b */
  memset(g->key, 0x00, sizeof g->key);             /* c */
  rfc6979_rekey(g, hash, 0x00, seed, sizeof seed); /* d and e */
  rfc6979_rekey(g, hash, 0x01, seed, sizeof seed); /* f and g */
}

void pv_rfc6979_nonce(uint8_t k[32], pv_rfc6979 *g, provec_hash hash, int i) {
  if (i > 0)
    rfc6979_rekey(g, hash, 0x00, k, 0); /* h.3 */
  size_t size = pv_sha2_bytes(hash);
  for (size_t filled = 0; filled < 32; filled += size) { /* h.1 and h.2 */
    rfc6979_advance(g, hash);
    memcpy(k + filled, g->value, min_size(size, 32 - filled));
  }
}
