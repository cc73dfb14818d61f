/* Times whole EVP operations, each with a new context. bench.py reads the lines. */
#include "operations.h"
#include "timing.h"

enum job { GENERATE, DERIVE, SIGN, VERIFY, ENCRYPT, DECRYPT };
enum { JOBS_IN_A_TURN = 20 };

static const char *const JOB_NAMES[] = {" key generation", " exchange",   " signing",
                                        " verification",   " encryption", " decryption"};

static const struct row {
  const char *kind;
  enum job job;
} ROWS[] = {
    {"X25519", GENERATE}, {"X25519", DERIVE}, {"P-256", GENERATE}, {"P-256", DERIVE},
    {"P-256", SIGN},      {"P-256", VERIFY},  {"SM2", GENERATE},   {"SM2", SIGN},
    {"SM2", VERIFY},      {"SM2", ENCRYPT},   {"SM2", DECRYPT},    {"P-384", VERIFY},
};

static double time_turn(OSSL_LIB_CTX *library, struct row row) {
  EVP_PKEY *key = generate(library, row.kind), *peer = generate(library, row.kind);
  struct bytes input = row.job == VERIFY    ? sign(library, key)
                       : row.job == DECRYPT ? seal(library, key)
                                            : MESSAGE;
  double start = now();
  for (int i = 0; i < JOBS_IN_A_TURN; i++) {
    switch (row.job) {
    case GENERATE:
      EVP_PKEY_free(generate(library, row.kind));
      break;
    case DERIVE:
      derive(library, key, peer);
      break;
    case SIGN:
      sign(library, key);
      break;
    case VERIFY:
      verify(library, key, &input);
      break;
    case ENCRYPT:
      seal(library, key);
      break;
    case DECRYPT:
      unseal(library, key, &input);
      break;
    }
  }
  double seconds = now() - start;
  EVP_PKEY_free(key);
  EVP_PKEY_free(peer);
  return seconds;
}

int main(int argc, char **argv) {
  OSSL_LIB_CTX *libraries[SIDES];
  long turns = start_timing(libraries, argc, argv);
  for (size_t i = 0; i < sizeof ROWS / sizeof *ROWS; i++) {
    for (long turn = 0; turn < turns; turn++) {
      double seconds[SIDES];
      for (long side = turn; side < turn + SIDES; side++)
        seconds[side % SIDES] = time_turn(libraries[side % SIDES], ROWS[i]);
      print_turn(ROWS[i].kind, JOB_NAMES[ROWS[i].job], JOBS_IN_A_TURN, seconds);
    }
  }
  return 0;
}
