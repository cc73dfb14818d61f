/* Wiping the stack. tests/api/test_residue.py holds these depths for each compiler and level. */
#include "base/leave.h"

#include "base/secret.h"

/* In KiB. A signal or the dynamic linker can save the registers below the deepest frame, which the
 * last 4 of each depth are for. */
enum { HASH_KIB = 6, CALL_KIB = 24, BATCH_KIB = 48 };

/* The array is the whole frame. Any other variable could leave padding above it. */
#define DEFINE_WIPE(name, kib)                                                                     \
  __attribute__((noinline)) void name(void) {                                                      \
    uint8_t stack[(kib) * 1024];                                                                   \
    pv_wipe(stack, sizeof stack);                                                                  \
  }

DEFINE_WIPE(pv_wipe_below_hash, HASH_KIB)
DEFINE_WIPE(pv_wipe_below_call, CALL_KIB)
DEFINE_WIPE(pv_wipe_below_batch, BATCH_KIB)
