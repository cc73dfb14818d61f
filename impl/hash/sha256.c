/* SHA-256 and SHA-224. */
#define WORD uint32_t
#define load_word load32_be
#define store_word store32_be
#define ROUNDS 64
#define BIG_SIGMA0 2, 13, 22
#define BIG_SIGMA1 6, 11, 25
#define SMALL_SIGMA0 7, 18, 3
#define SMALL_SIGMA1 17, 19, 10
#define SHA2(name) sha256_##name
#define SHA2_HASH pv_sha256

#include "hash/sha2_family.h"
