/* Timing one job in two library contexts of this process, in turns. */
#ifndef PROVEC_TESTS_TIMING_H
#define PROVEC_TESTS_TIMING_H

#include "require.h"

#include <time.h>

enum { WITHOUT, WITH, SIDES };

/* The CPU time of this thread in seconds, in the kernel too. */
static inline double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* The arguments of each program are the provider's config file and the number of turns. */
static inline long start_timing(OSSL_LIB_CTX *libraries[SIDES], int argc, char **argv) {
  REQUIRE(argc == 3);
  libraries[WITHOUT] = OSSL_LIB_CTX_new();
  libraries[WITH] = OSSL_LIB_CTX_new();
  REQUIRE(OSSL_LIB_CTX_load_config(libraries[WITH], argv[1]));
  return strtol(argv[2], NULL, 10);
}

/* One line for each turn: the row, and then the jobs a second on each side. */
static inline void print_turn(const char *row, const char *part, int jobs,
                              const double seconds[SIDES]) {
  printf("%s%s\t%f\t%f\n", row, part, jobs / seconds[WITHOUT], jobs / seconds[WITH]);
}

#endif
