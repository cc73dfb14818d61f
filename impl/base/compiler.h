/* All that differs between compilers and levels. The proofs' runner checks that none of it changes
 * what the code computes. */
#ifndef PROVEC_BASE_COMPILER_H
#define PROVEC_BASE_COMPILER_H

/* Unoptimised builds keep these functions whole, so that each can have its own theorem. */
#ifdef __OPTIMIZE__
#define PV_INLINE static inline __attribute__((always_inline))
#else
#define PV_INLINE static inline
#endif

#define PV_NOINLINE static __attribute__((noinline, unused))

/* For a field product. GCC is faster with it inlined; Clang then mixes products and spills. */
#ifdef __clang__
#define PV_PRODUCT PV_NOINLINE
#else
#define PV_PRODUCT PV_INLINE
#endif

/* The lanes that constants name, counting through all of the vector `a` and then all of `b`. */
#if defined(__clang__) || __GNUC__ >= 12
#define PV_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define PV_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (__typeof__(a)){__VA_ARGS__})
#endif

/* a_b, after both are expanded. */
#define PV_JOIN_(a, b) a##_##b
#define PV_JOIN(a, b) PV_JOIN_(a, b)

/* Goes before a loop with a constant trip count of at most 64. */
#define PV_UNROLL _Pragma("GCC unroll 64")

#endif
