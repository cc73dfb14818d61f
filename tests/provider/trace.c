/* Linked into a copy of the provider, this appends the name of each call that computes something to
 * the file that PROVEC_TRACE names. The file is opened at loading, so forked workers share it. */
#include <fcntl.h>
#include <provec.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int trace = -1;

__attribute__((constructor)) static void open_trace(void) {
  const char *path = getenv("PROVEC_TRACE");
  if (path)
    trace = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
}

static void note(const char *line) {
  if (write(trace, line, strlen(line)) < 0)
    abort();
}

/* NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker's names. */
#define TRACE(name, arguments, ...)                                                                \
  __typeof__(provec_##name) __real_provec_##name, __wrap_provec_##name;                            \
  provec_status __wrap_provec_##name(__VA_ARGS__) {                                                \
    note(#name "\n");                                                                              \
    return __real_provec_##name arguments;                                                         \
  }

typedef const uint8_t in;
typedef uint8_t out;

TRACE(x25519_keygen, (a, b), out a[32], out b[32])
TRACE(p256_keygen, (a, b), out a[32], out b[65])
TRACE(sm2_keygen, (a, b), out a[32], out b[65])
TRACE(x25519_public_key, (a, b), out a[32], in b[32])
TRACE(x25519, (a, b, c), out a[32], in b[32], in c[32])
TRACE(p256_ecdh, (a, b, c, d), out a[32], in b[32], in *c, size_t d)
TRACE(p256_sign_digest, (a, b, c, d), out a[64], in b[32], in *c, size_t d)
TRACE(p256_sign_digest_rfc6979, (a, b, c, d, e), out a[64], in b[32], in *c, size_t d,
      provec_hash e)
TRACE(p256_verify_digest_vartime, (a, b, c, d, e), in a[64], in *b, size_t c, in *d, size_t e)
TRACE(sm2_sign_digest, (a, b, c), out a[64], in b[32], in c[32])
TRACE(sm2_verify_digest_vartime, (a, b, c, d), in a[64], in *b, size_t c, in d[32])
TRACE(sm2_encrypt, (a, b, c, d, e, f, g, h), out *a, size_t *b, size_t c, provec_sm2_layout d,
      in *e, size_t f, const void *g, size_t h)
TRACE(sm2_decrypt, (a, b, c, d, e, f, g), out *a, size_t *b, size_t c, provec_sm2_layout d,
      in e[32], in *f, size_t g)
TRACE(sm3_final, (a, b), provec_sm3_state *a, out b[32])
/* NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses) */
