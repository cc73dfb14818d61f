/* Running the kernel of SM3. */
#ifndef PROVEC_BACKEND_SM3_TABLE_H
#define PROVEC_BACKEND_SM3_TABLE_H

#include "backend/contracts.h"
#include "hash/sm3.h"

/* pv_sm3_compress on the first `count` of PV_ROUND chaining values and blocks, which must all be
 * initialised. The other chaining values may change. */
void pv_sm3_compress_many(uint32_t *chains, const uint8_t *blocks, size_t count);

#endif
