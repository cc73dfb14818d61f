/* Wiping the stack. tests/api/test_residue.py holds these depths for each compiler and level. */
#include "base/leave.h"

#include "base/registers.h"
#include "base/secret.h"

/* In KiB. A signal or the dynamic linker can save the registers below the deepest frame, which the
 * last 4 of each depth are for. */
enum { HASH_KIB = 6, CALL_KIB = 24, BATCH_KIB = 48 };

/* The registers go first, or whatever saves them during the wipe would undo it. */
#define DEFINE_LEAVE(name, kib)                                                                    \
  __attribute__((noinline)) static provec_status name##_stack(provec_status status) {              \
    uint8_t stack[(kib) * 1024];                                                                   \
    pv_wipe(stack, sizeof stack);                                                                  \
    return status;                                                                                 \
  }                                                                                                \
  provec_status name(provec_status status) {                                                       \
    pv_clear_registers();                                                                          \
    return name##_stack(status);                                                                   \
  }

DEFINE_LEAVE(pv_leave_hash, HASH_KIB)
DEFINE_LEAVE(pv_leave, CALL_KIB)
DEFINE_LEAVE(pv_leave_batch, BATCH_KIB)

provec_status pv_leave_public(provec_status status) {
  pv_clear_registers();
  return status;
}
