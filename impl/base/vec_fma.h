/* Lanes as doubles, for the tier avx2. A lane holds a double's bits, so that the rest of the code,
 * and the proofs, see only integers.
 *
 * Each operation is one instruction, alone in a function. The proofs assume what these four do to
 * whole numbers, and their runner checks that the bodies are nothing more. They are right only
 * between vec_enter_nearest and vec_leave_nearest. */
#ifndef PROVEC_BASE_VEC_FMA_H
#define PROVEC_BASE_VEC_FMA_H

#include "base/vec.h"

#if PV_MULTIPLIER == 53

/* The bits of 2^k, of 3 * 2^(k - 1), which is halfway to the next power, and of a sign. */
#define DOUBLE_POWER(k) ((UINT64_C(1023) + (k)) << 52)
#define DOUBLE_MIDDLE(k) (DOUBLE_POWER(k) + (UINT64_C(1) << 51))
#define DOUBLE_MINUS (UINT64_C(1) << 63)

/* The bits of n, which lies between 2^k and 2^(k + 1), where k is at most 52. */
#define DOUBLE_OF(n, k) (DOUBLE_POWER((k) - 1) + ((uint64_t)(n) << (52 - (k))))

PV_INLINE vec vec_fadd(vec a, vec b) {
  return (vec)((__m256d)a + (__m256d)b);
}

PV_INLINE vec vec_fsub(vec a, vec b) {
  return (vec)((__m256d)a - (__m256d)b);
}

/* a * b + c and a * b - c, each rounded once. */
PV_INLINE vec vec_fmadd(vec a, vec b, vec c) {
  return (vec)_mm256_fmadd_pd((__m256d)a, (__m256d)b, (__m256d)c);
}

PV_INLINE vec vec_fmsub(vec a, vec b, vec c) {
  return (vec)_mm256_fmsub_pd((__m256d)a, (__m256d)b, (__m256d)c);
}

/* Rounds to nearest and masks every exception. Gives the caller's MXCSR, flags and all. A compiler
 * may move arithmetic across these two, so what they enclose must be a call that is not inlined. */
PV_INLINE unsigned vec_enter_nearest(void) {
  unsigned callers = _mm_getcsr();
  _mm_setcsr(_MM_MASK_MASK | _MM_ROUND_NEAREST);
  return callers;
}

PV_INLINE void vec_leave_nearest(unsigned callers) {
  _mm_setcsr(callers);
}

#endif
#endif
