/* Usage: secret_flow TIER [branch | look-up]
 * Makes every call with every kernel of a tier, or else leaks a secret on purpose. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "base/secret.h"
#include "checker.h"
#include "provec.h"

enum { NO_SUCH_TIER_HERE = 77 };

int pv_check_verdict(int verdict) {
  REVEAL(&verdict, sizeof verdict);
  return verdict;
}

void pv_check_publish(const void *memory, size_t size) {
  REVEAL(memory, size);
}

/* In place of the system's generator. */
int getentropy(void *out, size_t size) {
  memset(out, 0x77, size);
  CONCEAL(out, size);
  return 0;
}

/* Switches each operation to its kernel number `index`, or else to its default. Says whether any
 * has such a kernel on this tier. */
static bool choose_kernels(size_t index) {
  bool any = false;
  const char *operation;
  for (size_t i = 0; (operation = provec_operation_name(i)); i++) {
    const char *kernel = provec_kernel_name(operation, index);
    if (kernel && provec_kernel_set(operation, kernel) == PROVEC_OK) {
      printf("%s=%s\n", operation, kernel);
      any = true;
    } else if (provec_kernel_set(operation, "default") != PROVEC_OK) {
      exit(EXIT_FAILURE);
    }
  }
  return any;
}

/* The planted faults work on a shared secret, so the checker must follow a key through a kernel. It
 * comes from a batch, for which each tier has a kernel of its own. */

static volatile uint8_t sink, table[256];

__attribute__((noinline)) static void planted_branch(uint8_t secret) {
  if (secret & 1)
    sink = 1;
}

__attribute__((noinline)) static void planted_look_up(uint8_t secret) {
  sink = table[secret];
}

__attribute__((used)) static unsigned planted_division(unsigned secret, unsigned divisor) {
  return secret / divisor;
}

static int leak(const char *kind) {
  enum { ITEMS = 8 };
  uint8_t keys[ITEMS * 32] = {0}, peers[ITEMS * 32] = {9}, shared[ITEMS * 32];
  provec_status statuses[ITEMS];
  CONCEAL(keys, sizeof keys);
  provec_x25519_batch(shared, statuses, keys, peers, ITEMS);
  (strcmp(kind, "branch") == 0 ? planted_branch : planted_look_up)(shared[0]);
  return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  provec_status status = provec_tier_set(argc > 1 ? argv[1] : NULL);
  if (status != PROVEC_OK)
    return status == PROVEC_ERR_TIER_UNSUPPORTED ? NO_SUCH_TIER_HERE : EXIT_FAILURE;
  if (argc > 2)
    return leak(argv[2]);
  for (size_t index = 0; choose_kernels(index); index++)
    make_every_call();
  return EXIT_SUCCESS;
}
