/* Defines the kernel that only SM2 has, for its key exchange. */
#include "backend/contracts.h"
#include "curve/hamburg_short.h"

void PV_KERNEL(hamburg_short)(uint8_t *out, const uint8_t *p, const uint8_t *v, const uint8_t *q) {
  hamburg_short_sum(out, p, v, q);
}
