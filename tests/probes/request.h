/* A public call that comes on standard input, as support/probes.py writes it: the head below, and
 * then all the memory that its arguments point to. */
#ifndef PROVEC_TESTS_REQUEST_H
#define PROVEC_TESTS_REQUEST_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "provec.h"

enum { ARENA_ADDRESS = 0x60000000, ARENA_BYTES = 1 << 24 };

/* Every argument of the public calls travels as one word, and they ignore those left over. */
typedef uintptr_t word;
typedef int any_call(word, word, word, word, word, word, word, word, word, word);

static struct {
  char name[64];
  word arguments[10];
  size_t arena_bytes;
} request;
static any_call *requested;
static uint8_t *arena;

static void require(bool holds, const char *what) {
  if (!holds) {
    perror(what);
    _exit(EXIT_FAILURE);
  }
}

static void reply(const void *data, size_t size) {
  require(fwrite(data, 1, size, stdout) == size && fflush(stdout) == 0, "reply");
}

static any_call *find_call(const char *name) {
#define CALL(function)                                                                             \
  if (strcmp(name, #function) == 0)                                                                \
    return (any_call *)(void (*)(void))(function);
#include "calls.inc"
  return NULL;
}

/* False at the end of the input. */
static bool read_request(void) {
  if (!arena) {
    void *address = (void *)ARENA_ADDRESS; /* NOLINT(performance-no-int-to-ptr) */
    arena = mmap(address, ARENA_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(arena == address, "mmap");
  }
  if (fread(&request, sizeof request, 1, stdin) != 1)
    return false;
  requested = find_call(request.name);
  require(requested && request.arena_bytes <= ARENA_BYTES, request.name);
  require(fread(arena, 1, request.arena_bytes, stdin) == request.arena_bytes, "arena");
  return true;
}

#define MAKE_CALL()                                                                                \
  requested(request.arguments[0], request.arguments[1], request.arguments[2],                      \
            request.arguments[3], request.arguments[4], request.arguments[5],                      \
            request.arguments[6], request.arguments[7], request.arguments[8],                      \
            request.arguments[9])

/* With this bit of RFLAGS, an x86 CPU raises SIGTRAP after each instruction. */
enum { TRAP_FLAG = 0x100 };

#endif
