/* How a public call ends, so that no secret outlives it in a register or on the stack.
 *
 * The call does all its work in PV_WORKER functions, and returns pv_leave(status). That clears the
 * registers, and then the stack below the public function, where the workers had their locals and
 * the compiler its spills. */
#ifndef PROVEC_BASE_LEAVE_H
#define PROVEC_BASE_LEAVE_H

#include "base/registers.h"
#include "provec.h"

#define PV_WORKER __attribute__((noinline))

/* For whatever lies between the public function and the wipe. A frame of its own would stand where
 * a worker's did, and keep secrets in its padding, so even unoptimised builds inline it. */
#define PV_LEAVING static inline __attribute__((always_inline))

/* Each zeroes the stack below its caller: as deep as SM3 goes, as one operation on a curve, and as
 * a batch. */
void pv_wipe_below_hash(void);
void pv_wipe_below_call(void);
void pv_wipe_below_batch(void);

/* For a call without secrets, which clears only the registers. Some builds would otherwise leave
 * their upper halves in use, which slows the caller's SSE code. */
PV_LEAVING provec_status pv_leave_public(provec_status status) {
  pv_clear_registers();
  return status;
}

/* The registers go first, or whatever saves them during the wipe would undo it. */
#define PV_DEFINE_LEAVE(name, wipe)                                                                \
  PV_LEAVING provec_status name(provec_status status) {                                            \
    pv_clear_registers();                                                                          \
    wipe();                                                                                        \
    return status;                                                                                 \
  }

PV_DEFINE_LEAVE(pv_leave_hash, pv_wipe_below_hash)
PV_DEFINE_LEAVE(pv_leave, pv_wipe_below_call)
PV_DEFINE_LEAVE(pv_leave_batch, pv_wipe_below_batch)

#endif
