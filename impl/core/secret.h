/* Handling secrets: masks in place of branches, and wiping. */
#ifndef PROVEC_CORE_SECRET_H
#define PROVEC_CORE_SECRET_H

#include <stddef.h>
#include <stdint.h>

/* Zeroes memory, even if nothing reads it again. */
void pv_wipe(void *memory, size_t size);

/* Zeroes the stack below the caller, where the functions that it called left their locals and
 * spilled registers. A public call does this once, after its last use of a secret. */
void pv_wipe_stack(void);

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
