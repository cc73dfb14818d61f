/* Runs a public call on a stack that the test can read afterwards. */
#include <ucontext.h>

#include "shim.h"

typedef int call(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t,
                 uintptr_t, uintptr_t, uintptr_t);

static uintptr_t pending_function;
static const uintptr_t *pending_arguments;
static int result;

/* Every argument of the public calls travels as one word, and they ignore those left over. */
static void run_pending(void) {
  const uintptr_t *a = pending_arguments;
  call *function = (call *)pending_function; /* NOLINT(performance-no-int-to-ptr) */
  result = function(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9]);
}

SHIM int run_on(void *stack, size_t size, uintptr_t function, const uintptr_t *ten_arguments) {
  static ucontext_t caller, callee;
  getcontext(&callee);
  callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
  callee.uc_link = &caller;
  pending_function = function;
  pending_arguments = ten_arguments;
  makecontext(&callee, run_pending, 0);
  swapcontext(&caller, &callee);
  return result;
}
