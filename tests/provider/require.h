/* For the programs of this folder: stop at the first failure, with OpenSSL's errors. */
#ifndef PROVEC_TESTS_REQUIRE_H
#define PROVEC_TESTS_REQUIRE_H

#include <openssl/err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(bool holds, const char *text, int line) {
  if (holds)
    return;
  fprintf(stderr, "line %d: %s\n", line, text);
  ERR_print_errors_fp(stderr);
  _Exit(1);
}

#define REQUIRE(condition) require(condition, #condition, __LINE__)

#endif
