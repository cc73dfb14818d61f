/* Handling secrets: masks in place of branches, and wiping. */
#ifndef PROVEC_BASE_SECRET_H
#define PROVEC_BASE_SECRET_H

#include <stddef.h>
#include <stdint.h>

/* Zeroes memory, even if nothing reads it again. */
void pv_wipe(void *memory, size_t size);

/* The only places where code may go on to branch on what came from a secret: PV_VERDICT(x) is a
 * yes or no that the caller learns anyway, and PV_PUBLISH marks bytes that the call hands out as
 * public. Neither does anything, except in the build that `make constant-time` checks. */
#ifdef PV_CHECK_SECRETS
int pv_check_verdict(int verdict);
void pv_check_publish(const void *memory, size_t size);
#define PV_VERDICT(x) pv_check_verdict((x) != 0)
#define PV_PUBLISH(memory, size) pv_check_publish(memory, size)
#else
#define PV_VERDICT(x) (x)
#define PV_PUBLISH(memory, size) ((void)0)
#endif

/* All ones if `bit` is 1 and zero if it is 0. The volatile hides from the optimiser that only two
 * values can result, which it might otherwise turn into a branch. */
static inline uint64_t mask_of_bit(uint64_t bit) {
  volatile uint64_t mask = 0 - bit;
  return mask;
}

/* 1 if `word` is zero, otherwise 0. */
static inline uint64_t word_is_zero(uint64_t word) {
  return (~word & (word - 1)) >> 63;
}

/* 1 if all `size` bytes are zero, otherwise 0. */
static inline uint64_t bytes_are_zero(const uint8_t *bytes, size_t size) {
  uint64_t any = 0;
  for (size_t i = 0; i < size; i++)
    any |= bytes[i];
  return word_is_zero(any);
}

#endif
