/* libgcrypt, from Debian. */
#include <gcrypt.h>
#include <stdlib.h>

#include "bench.h"

/* gcry_check_version starts the library, which picks the fastest code for the CPU. */
__attribute__((constructor)) static void start(void) {
  if (!gcry_check_version(GCRYPT_VERSION))
    abort();
}

static void sm3(bench_data *d) {
  gcry_md_hash_buffer(GCRY_MD_SM3, d->out, d->message, sizeof d->message);
  d->out_len = 32;
}

BENCH_ROWS({"sm3", "libgcrypt", sm3})
