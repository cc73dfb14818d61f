/* Usage: residue STACK_BYTES plain|interrupted [OPERATION KERNEL]
 *
 * Makes each requested call as the first of a process, on a painted stack above a guard page. An
 * interrupted call gets a signal after each instruction. The reply is what the call left: its
 * status or FAULTED, the memory beneath the guard page, the stack, and the registers. */
#include <signal.h>
#include <sys/wait.h>
#include <ucontext.h>

#include "request.h"

enum { PAINT = 0xa5, PAGE = 4096, BENEATH = 256 * 1024, FAULTED = -1, XSAVE_HEADER = 512 };

static uint8_t *beneath, *stack, signal_stack[64 * 1024];
static size_t stack_bytes;
static bool is_interrupted;
static volatile int status = FAULTED;

/* A program that is not position-independent and takes these addresses makes even a library built
 * with -fno-plt call them through the program's own lazy entries. */
static void *(*volatile copier)(void *, const void *, size_t);
static void *(*volatile filler)(void *, int, size_t);

/* The system has saved every register on the signal's stack. */
static void report(int number, siginfo_t *information, void *context) {
  (void)number, (void)information, (void)context;
#ifdef __x86_64__
  /* Which groups of registers count as in use depends on the scheduler. */
  memset((char *)((ucontext_t *)context)->uc_mcontext.fpregs + XSAVE_HEADER, 0, 8);
#endif
  static uint8_t registers[sizeof signal_stack];
  const uint8_t *saved = context;
  memcpy(registers, saved, (size_t)(signal_stack + sizeof signal_stack - saved));
  int result = status;
  reply(&result, sizeof result);
  reply(beneath, BENEATH);
  reply(stack, stack_bytes);
  reply(registers, sizeof registers);
  _exit(EXIT_SUCCESS);
}

static void ignore(int number) {
  (void)number;
}

static void run(void) {
#ifdef __x86_64__
  if (is_interrupted)
    __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() | TRAP_FLAG);
#endif
  status = MAKE_CALL();
  __builtin_trap();
}

static void run_on_the_painted_stack(void) {
  const stack_t alternative = {.ss_sp = signal_stack, .ss_size = sizeof signal_stack};
  const struct sigaction reporting = {.sa_sigaction = report, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  const struct sigaction ignoring = {.sa_handler = ignore};
  require(sigaltstack(&alternative, NULL) == 0, "sigaltstack");
  sigaction(SIGILL, &reporting, NULL);
  sigaction(SIGSEGV, &reporting, NULL);
  sigaction(SIGTRAP, is_interrupted ? &ignoring : &reporting, NULL);

  static ucontext_t context;
  getcontext(&context);
  context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = stack_bytes};
  makecontext(&context, run, 0);
  setcontext(&context);
}

int main(int argc, char **argv) {
  require(argc == 3 || argc == 5, "usage");
  stack_bytes = strtoul(argv[1], NULL, 10);
  is_interrupted = strcmp(argv[2], "interrupted") == 0;
  require(argc == 3 || provec_kernel_set(argv[3], argv[4]) == PROVEC_OK, "provec_kernel_set");
  copier = memcpy;
  filler = memset;

  size_t size = BENEATH + PAGE + stack_bytes;
  beneath = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(beneath != MAP_FAILED, "mmap");
  stack = beneath + BENEATH + PAGE;
  for (size_t i = 0; i < size; i++) /* memset is to stay unbound */
    ((volatile uint8_t *)beneath)[i] = PAINT;
  require(mprotect(beneath + BENEATH, PAGE, PROT_NONE) == 0, "mprotect");

  while (read_request()) {
    if (fork() == 0)
      run_on_the_painted_stack();
    int ending;
    require(wait(&ending) > 0 && ending == 0, request.name);
  }
  return 0;
}
