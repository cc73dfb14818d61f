/* The calls of provec for each curve, and the names that OpenSSL has for it. */
#ifndef PROVEC_OPENSSL_CURVES_H
#define PROVEC_OPENSSL_CURVES_H

#include <provec.h>

enum curve_id { CURVE_X25519, CURVE_P256, CURVE_SM2, CURVE_COUNT };

/* The size of a private key, and of a shared secret, on every curve. */
#define SECRET_BYTES 32

struct curve {
  enum curve_id id;
  /* The names of algorithms. One that the curve does not have is NULL, and so are its calls. */
  const char *key_type, *exchange, *signature, *encryption;
  /* The name that the default provider gives the group, and another that it takes. */
  const char *group, *group_alias;
  size_t point_len;

  provec_status (*keygen)(uint8_t *secret, uint8_t *point);
  provec_status (*check_secret)(const uint8_t *secret);
  provec_status (*check_point)(const uint8_t *point, size_t point_len);
  provec_status (*agree)(uint8_t *shared, const uint8_t *secret, const uint8_t *peer_point);
  /* A digest has 32 bytes. */
  provec_status (*sign)(uint8_t *signature, const uint8_t *secret, const uint8_t *digest);
  provec_status (*verify)(const uint8_t *signature, const uint8_t *point, const uint8_t *digest);
};

extern const struct curve curves[CURVE_COUNT];

#endif
