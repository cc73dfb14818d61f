/* Children of one parent each print values that must be random: a signature, a ciphertext and a
 * new public key of each kind, one a line. */
#include "operations.h"

#include <sys/wait.h>
#include <unistd.h>

static void print(struct bytes value) {
  for (size_t i = 0; i < value.len; i++)
    printf("%02x", value.data[i]);
  putchar('\n');
}

static void draw(EVP_PKEY *p256, EVP_PKEY *sm2) {
  static const char *const kinds[] = {"X25519", "P-256", "SM2"};
  for (int i = 0; i < 3; i++) {
    struct bytes point;
    EVP_PKEY *key = generate(NULL, kinds[i]);
    REQUIRE(EVP_PKEY_get_octet_string_param(key, "pub", point.data, sizeof point.data, &point.len));
    print(point);
    EVP_PKEY_free(key);
  }
  print(sign(NULL, p256));
  print(sign(NULL, sm2));
  print(seal(NULL, sm2));
  fflush(stdout);
}

int main(void) {
  EVP_PKEY *p256 = generate(NULL, "P-256"), *sm2 = generate(NULL, "SM2");
  draw(p256, sm2);
  for (int i = 0; i < 4; i++) {
    int status = 0;
    pid_t child = fork();
    if (child == 0)
      break;
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child && status == 0);
  }
  draw(p256, sm2);
  EVP_PKEY_free(p256);
  EVP_PKEY_free(sm2);
  return 0;
}
