/* Makes each requested call, and replies with its status and its memory. */
#include "request.h"

int main(void) {
  while (read_request()) {
    int status = MAKE_CALL();
    reply(&status, sizeof status);
    reply(arena, request.arena_bytes);
  }
  return 0;
}
