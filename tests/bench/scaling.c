/* How the time of each batch call depends on its count. On every tier, it times batches of 1 to 9
 * items against as many single calls. Then, on the tier in use, it times the same 64,000 items
 * given 64 at a time and all at once. What is compared always runs in turns. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include <math.h>
#include <provec.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SHORT = 9, SHORT_ROUNDS = 60 };
enum { FEW = 64, MANY = 64000, ROUNDS = 3 };

static uint8_t keys[MANY][32], words[MANY][32], public_keys[MANY][65], signatures[MANY][64];
static uint8_t out[MANY][65];
static provec_bytes points[MANY], digests[MANY];
static provec_status statuses[MANY];
static size_t lengths[MANY];

static void require(provec_status status) {
  if (status != PROVEC_OK) {
    fprintf(stderr, "%s\n", provec_strerror(status));
    exit(1);
  }
}

/* Runs n items from item i on. */
typedef void runner(size_t i, size_t n);

/* Defines name_batch and name_singly, from the two calls. */
#define RUNNERS(name, batch, single)                                                               \
  static void name##_batch(size_t i, size_t n) {                                                   \
    require(provec_##batch);                                                                       \
  }                                                                                                \
  static void name##_singly(size_t i, size_t n) {                                                  \
    for (size_t end = i + n; i < end; i++)                                                         \
      require(provec_##single);                                                                    \
  }

RUNNERS(x25519, x25519_batch(out[i], statuses + i, keys[i], words[i], n),
        x25519(out[i], keys[i], words[i]))
RUNNERS(x25519_keygen, x25519_public_key_batch(out[i], keys[i], n),
        x25519_public_key(out[i], keys[i]))
RUNNERS(p256_ecdh, p256_ecdh_batch(out[i], statuses + i, keys[i], points + i, n),
        p256_ecdh(out[i], keys[i], public_keys[i], 65))
RUNNERS(p256_sign, p256_sign_digest_batch(signatures[i], statuses + i, keys[i], digests + i, n),
        p256_sign_digest(signatures[i], keys[i], words[i], 32))
RUNNERS(p256_verify,
        p256_verify_digest_batch_vartime(statuses + i, signatures[i], points + i, digests + i, n),
        p256_verify_digest_vartime(signatures[i], public_keys[i], 65, words[i], 32))
RUNNERS(sm2_mult, sm2_mult_batch(out[i], lengths + i, statuses + i, words[i], points + i, n),
        sm2_mult(out[i], lengths + i, words[i], public_keys[i], 65))
RUNNERS(sm2_sign, sm2_sign_digest_batch(signatures[i], statuses + i, keys[i], words[i], n),
        sm2_sign_digest(signatures[i], keys[i], words[i]))
RUNNERS(sm2_verify,
        sm2_verify_digest_batch_vartime(statuses + i, signatures[i], points + i, words[i], n),
        sm2_verify_digest_vartime(signatures[i], public_keys[i], 65, words[i]))

static double thread_microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* For the first `total` items, in calls of `count`. */
static double microseconds_an_item(runner *run, size_t total, size_t count) {
  double began = thread_microseconds();
  for (size_t i = 0; i < total; i += count)
    run(i, count);
  return (thread_microseconds() - began) / (double)total;
}

typedef void comparison(const char *name, runner *batch, runner *singly);

static void compare_short(const char *name, runner *batch, runner *singly) {
  double worst = 0;
  printf("%-14s", name);
  for (size_t count = 1; count <= SHORT; count++) {
    double together = INFINITY, apart = INFINITY;
    for (int i = 0; i < SHORT_ROUNDS; i++) {
      together = fmin(together, microseconds_an_item(batch, count, count));
      apart = fmin(apart, microseconds_an_item(singly, count, count));
    }
    worst = fmax(worst, together / apart);
    printf(" %5.2f", together / apart);
  }
  printf(" %6.2f\n", worst);
}

static void compare_long(const char *name, runner *batch, runner *singly) {
  (void)singly;
  double few = INFINITY, many = INFINITY;
  for (int i = 0; i < ROUNDS; i++) {
    few = fmin(few, microseconds_an_item(batch, MANY, FEW));
    many = fmin(many, microseconds_an_item(batch, MANY, MANY));
  }
  printf("%-34s %9.2f %9.2f %6.2f\n", name, few, many, many / few);
}

static void draw_keys(provec_status (*keygen)(uint8_t *, uint8_t *), size_t total) {
  for (size_t i = 0; i < total; i++) {
    require(keygen(keys[i], public_keys[i]));
    points[i] = (provec_bytes){public_keys[i], sizeof public_keys[i]};
    digests[i] = (provec_bytes){words[i], sizeof words[i]};
  }
}

#define COMPARE(name) compare(#name, name##_batch, name##_singly)

/* Signing leaves the signatures that verification takes. */
static void compare_all(comparison *compare, size_t total) {
  require(provec_x25519_keygen_batch(keys[0], words[0], total));
  COMPARE(x25519);
  COMPARE(x25519_keygen);
  draw_keys(provec_p256_keygen, total);
  COMPARE(p256_ecdh);
  COMPARE(p256_sign);
  COMPARE(p256_verify);
  draw_keys(provec_sm2_keygen, total);
  COMPARE(sm2_mult);
  COMPARE(sm2_sign);
  COMPARE(sm2_verify);
}

int main(void) {
  const char *in_use;
  require(provec_tier_get(&in_use));
  printf("a batch's time over that of as many single calls\n\n");
  for (size_t tier = 0; provec_tier_name(tier); tier++) {
    if (provec_tier_set(provec_tier_name(tier)) != PROVEC_OK)
      continue;
    printf("%-14s", provec_tier_name(tier));
    for (int count = 1; count <= SHORT; count++)
      printf(" %5d", count);
    printf(" %6s\n", "worst");
    compare_all(compare_short, SHORT);
    printf("\n");
  }

  require(provec_tier_set(in_use));
  printf("%-34s %9d %9d %6s\n", "microseconds an item, in calls of", FEW, MANY, "ratio");
  compare_all(compare_long, MANY);
  return 0;
}
