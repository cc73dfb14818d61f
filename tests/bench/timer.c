/* The loop that times a row. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include <string.h>
#include <time.h>

#include "bench.h"

static double thread_microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* Four independent steps of SplitMix64. */
static void draw(uint8_t scalar[32], uint64_t counter) {
  for (size_t i = 0; i < 4; i++) {
    uint64_t z = (4 * counter + i + 1) * 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    z ^= z >> 31;
    memcpy(scalar + 8 * i, &z, 8);
  }
}

/* Runs a row on inputs number `start` onwards, and gives the microseconds that a call took. */
BENCH_EXPORT double bench_time(const bench_row *row, bench_data *d, uint64_t start,
                               uint64_t calls) {
  double began = thread_microseconds();
  for (uint64_t i = start; i < start + calls; i++) {
    draw(d->scalar, 2 * i);
    draw(d->scalar2, 2 * i + 1);
    d->signature = &d->signatures[i % BENCH_ITEMS];
    row->run(d);
    d->first = 0;
  }
  return (thread_microseconds() - began) / (double)calls;
}
