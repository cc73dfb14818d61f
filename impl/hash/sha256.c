/* SHA-256 and SHA-224. */
#define PV_SHA2_BITS 256

#include "hash/sha2_family.h"
