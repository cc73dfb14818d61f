/* SHA-512 and SHA-384. */
#define WORD uint64_t
#define load_word load64_be
#define store_word store64_be
#define ROUNDS 80
#define BIG_SIGMA0 28, 34, 39
#define BIG_SIGMA1 14, 18, 41
#define SMALL_SIGMA0 1, 8, 7
#define SMALL_SIGMA1 19, 61, 6
#define SHA2(name) sha512_##name
#define SHA2_HASH pv_sha512

#include "hash/sha2_family.h"
