/* Threads share new keys, round after round, and so race to make each key's twin. */
#include "operations.h"

#include <pthread.h>

enum { THREADS = 6, ROUNDS = 100 };
enum { X25519, P256, SM2, KINDS };

static EVP_PKEY *shared[KINDS];
static pthread_barrier_t barrier;

static void use_the_keys(void) {
  static const char *const names[] = {"X25519", "P-256"};
  for (int kind = 0; kind < KINDS; kind++) {
    EVP_PKEY *copy = EVP_PKEY_dup(shared[kind]);
    REQUIRE(copy && EVP_PKEY_eq(copy, shared[kind]) == 1);
    if (kind != X25519) {
      struct bytes signature = sign(NULL, shared[kind]);
      verify(NULL, copy, &signature);
    }
    if (kind == SM2) {
      struct bytes sealed = seal(NULL, copy);
      unseal(NULL, shared[kind], &sealed);
    } else {
      EVP_PKEY *own = generate(NULL, names[kind]);
      struct bytes here = derive(NULL, own, shared[kind]), there = derive(NULL, shared[kind], own);
      REQUIRE(same(&here, &there));
      EVP_PKEY_free(own);
    }
    EVP_PKEY_free(copy);
  }
  REQUIRE(ERR_peek_error() == 0);
}

static void *work(void *unused) {
  for (int round = 0; round < ROUNDS; round++) {
    pthread_barrier_wait(&barrier);
    use_the_keys();
    pthread_barrier_wait(&barrier);
  }
  return unused;
}

int main(void) {
  pthread_t threads[THREADS];
  REQUIRE(pthread_barrier_init(&barrier, NULL, THREADS + 1) == 0);
  for (int i = 0; i < THREADS; i++)
    REQUIRE(pthread_create(&threads[i], NULL, work, NULL) == 0);
  for (int round = 0; round < ROUNDS; round++) {
    shared[X25519] = generate(NULL, "X25519");
    shared[P256] = generate(NULL, "P-256");
    shared[SM2] = generate(NULL, "SM2");
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    for (int kind = 0; kind < KINDS; kind++)
      EVP_PKEY_free(shared[kind]);
  }
  for (int i = 0; i < THREADS; i++)
    REQUIRE(pthread_join(threads[i], NULL) == 0);
  return 0;
}
