/* How a public call ends, so that no secret outlives it in a register or on the stack.
 *
 * The call does all its work in PV_WORKER functions, and returns pv_leave(status). That clears the
 * registers, and then the stack below the public function, where the workers had their locals and
 * the compiler its spills. */
#ifndef PROVEC_CORE_LEAVE_H
#define PROVEC_CORE_LEAVE_H

#include "provec.h"

#define PV_WORKER __attribute__((noinline))

/* Each gives `status` back. They wipe as deep as SM3 goes, as one operation on a curve, and as a
 * batch. */
provec_status pv_leave_hash(provec_status status);
provec_status pv_leave(provec_status status);
provec_status pv_leave_batch(provec_status status);

/* Zeroes every register that a function need not preserve. A call without secrets ends its vector
 * code with this alone: some builds would otherwise leave the upper halves in use, which slows the
 * caller's SSE code. */
void pv_clear_registers(void);

#endif
