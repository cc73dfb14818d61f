/* Prints, for a fresh process, the tier in use and what each X25519 call makes of one key. With an
 * argument, it then switches to that tier and prints the same again. */
#include <stdio.h>
#include <string.h>

#include "provec.h"

static void print(provec_status status, const uint8_t secret[32]) {
  printf("%s: ", provec_strerror(status));
  for (int i = 0; i < 32; i++)
    printf("%02x", secret[i]);
  printf("\n");
}

static void report(void) {
  const char *name;
  provec_status status = provec_tier_get(&name);
  printf("%s\n", status == PROVEC_OK ? name : provec_strerror(status));

  const uint8_t nines[64] = {[0] = 9, [32] = 9};
  uint8_t secrets[64];
  provec_status statuses[2];
  memset(secrets, 0xff, sizeof secrets);
  print(provec_x25519(secrets, nines, nines), secrets);
  print(provec_x25519_batch(secrets, statuses, nines, nines, 2), secrets + 32);
}

int main(int argc, char **argv) {
  report();
  if (argc > 1) {
    printf("%s\n", provec_strerror(provec_tier_set(argv[1])));
    report();
  }
  return 0;
}
