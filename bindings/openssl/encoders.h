/* The default provider's encoders, offered again for this provider's EC and SM2 keys.
 *
 * Without them OpenSSL would encode an exported copy of the key. That loses options of the key, and
 * fails for a selection that leaves out the parameters. */
#ifndef PROVEC_OPENSSL_ENCODERS_H
#define PROVEC_OPENSSL_ENCODERS_H

#include "stock.h"

/* OpenSSL 3.0 to 3.6 have 24. One beyond these would work on an exported copy. */
#define ENCODER_SLOTS 40

struct encoders {
  size_t count;
  struct stock_encoder stock[ENCODER_SLOTS];
  char properties[ENCODER_SLOTS][96];
  OSSL_ALGORITHM algorithms[ENCODER_SLOTS + 1];
};

void encoders_add(struct encoders *encoders, const OSSL_PROVIDER *default_provider,
                  const struct curve *curve);

#endif
