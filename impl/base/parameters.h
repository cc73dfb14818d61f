/* The parameters of every template.
 *
 * Many headers are templates: one text, compiled for several curves or tiers. A source file sets
 * the parameters that it needs with #define, before its first #include. The rest keep the defaults
 * below, so every header also compiles alone. */
#ifndef PROVEC_BASE_PARAMETERS_H
#define PROVEC_BASE_PARAMETERS_H

#include "base/compiler.h"

/* p256, sm2 or x25519; or sm3, which has a table of kernels as they do. */
#ifndef PV_CURVE
#define PV_CURVE p256
#endif

/* The tier that kernels are named after. A file *.tier.c gets it from the compiler's flags, and
 * checks them with PV_HAS_NARROW_FLAGS. */
#ifndef PV_TIER
#define PV_TIER none
#endif

#define PV_HAS_NARROW_FLAGS PV_JOIN(PV_HAS_FLAGS_OF, PV_TIER)
#define PV_HAS_FLAGS_OF_portable 1
#ifdef __AVX2__
#define PV_HAS_FLAGS_OF_avx2 1
#endif

/* Whether a file *.tier.c is being compiled for avx2. */
#define PV_IS_AVX2 PV_JOIN(PV_IS_AVX2_IF, PV_TIER)
#define PV_IS_AVX2_IF_avx2 1

/* The 64-bit lanes of a vector: 1, 4 or 8. */
#ifndef PV_LANES
#define PV_LANES 4
#endif

/* The bits that a lane's multiplier reads, which decides a field's limbs: 32, 52 with IFMA, 53 in
 * doubles, or 64 where products are scalar code. A file *.tier.c may set it to PV_TIER_MULTIPLIER.
 */
#ifndef PV_MULTIPLIER
#define PV_MULTIPLIER 32
#endif

#define PV_TIER_MULTIPLIER PV_JOIN(PV_MULTIPLIER_OF, PV_TIER)
#define PV_MULTIPLIER_OF_portable 64
#define PV_MULTIPLIER_OF_avx2 32

/* The size of a SHA-2 hash's state: 256 or 512. */
#ifndef PV_SHA2_BITS
#define PV_SHA2_BITS 256
#endif

/* The blocks that SM3 compresses at once: 1 or 8. */
#ifndef PV_SM3_BLOCKS
#define PV_SM3_BLOCKS 1
#endif

/* pv_p256_name, provec_p256_name and, for a generated constant, NAME_p256. */
#define PV_OF_CURVE(name) PV_JOIN(PV_JOIN(pv, PV_CURVE), name)
#define PV_CALL(name) PV_JOIN(PV_JOIN(provec, PV_CURVE), name)
#define PV_CONSTANT(name) PV_JOIN(name, PV_CURVE)

#endif
