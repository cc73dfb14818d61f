/* SHA-512 and SHA-384. */
#define PV_SHA2_BITS 512

#include "hash/sha2_family.h"
