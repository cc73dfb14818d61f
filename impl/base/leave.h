/* How a public call ends, so that no secret outlives it in a register or on the stack.
 *
 * The call does all its work in PV_WORKER functions, and returns pv_leave(status). That clears the
 * registers, and then the stack below the public function, where the workers had their locals and
 * the compiler its spills. */
#ifndef PROVEC_BASE_LEAVE_H
#define PROVEC_BASE_LEAVE_H

#include "provec.h"

#define PV_WORKER __attribute__((noinline))

/* Each gives `status` back. They wipe as deep as SM3 goes, as one operation on a curve, and as a
 * batch. */
provec_status pv_leave_hash(provec_status status);
provec_status pv_leave(provec_status status);
provec_status pv_leave_batch(provec_status status);

/* For a call without secrets, which clears only the registers. Some builds would otherwise leave
 * their upper halves in use, which slows the caller's SSE code. */
provec_status pv_leave_public(provec_status status);

#endif
