/* The X25519 kernels of one tier. No output may overlap an input. */
#ifndef PROVEC_X25519_KERNELS_H
#define PROVEC_X25519_KERNELS_H

#include <stdint.h>

enum { X25519_BATCH_WIDTH = 4 };

typedef struct {
  void (*single)(uint8_t *out, const uint8_t *key, const uint8_t *u);  /* 32 bytes each */
  void (*batch)(uint8_t *out, const uint8_t *keys, const uint8_t *us); /* four times 32 bytes */
} x25519_kernels;

#endif
