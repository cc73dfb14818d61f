/* Usage: spoil OFFSET. Plays another thread that changes an input while a call runs.
 *
 * Soon after the requested call first reads the page at this offset of its memory, every byte of
 * that page is inverted. The reply is the status, whether that happened, and the memory. */
#include <signal.h>
#include <ucontext.h>

#include "request.h"

/* GRACE instructions are enough to copy an input, and too few to compute with it. */
enum { PAGE = 4096, GRACE = 250 };

static uint8_t *page;
static volatile int steps;

static void on_signal(int number, siginfo_t *information, void *context) {
  (void)information;
  greg_t *flags = &((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL];
  if (number == SIGSEGV) {
    require(steps == 0 && mprotect(page, PAGE, PROT_READ | PROT_WRITE) == 0, "a real fault");
    *flags |= TRAP_FLAG;
  } else if (++steps == GRACE) {
    for (size_t i = 0; i < PAGE; i++)
      page[i] ^= 0xff;
    *flags &= ~(greg_t)TRAP_FLAG;
  }
}

int main(int argc, char **argv) {
  require(argc == 2 && read_request(), "usage");
  const char *tier;
  provec_tier_get(&tier); /* so that choosing it takes none of the grace */
  page = arena + strtoul(argv[1], NULL, 10);
  const struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO};
  sigaction(SIGSEGV, &action, NULL);
  sigaction(SIGTRAP, &action, NULL);
  require(mprotect(page, PAGE, PROT_NONE) == 0, "mprotect");

  int results[2] = {MAKE_CALL(), 0};
  results[1] = steps == GRACE;
  reply(results, sizeof results);
  reply(arena, request.arena_bytes);
  return 0;
}
