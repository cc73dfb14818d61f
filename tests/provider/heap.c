/* Watches OpenSSL's heap while a known private key of each kind is imported, used and freed. It
 * prints how many freed blocks still held that key, and how many blocks were never freed.
 * With an argument it plants one of each. */
#include "operations.h"

#include <openssl/params.h>
#include <stddef.h>

enum { SECRET_BYTES = 32, PIECE_BYTES = 8 };

typedef union {
  size_t size;
  max_align_t alignment;
} header;

static unsigned char secret[SECRET_BYTES], reversed[SECRET_BYTES];
static long unwiped, live;

static bool holds_a_piece(const unsigned char *block, size_t size) {
  for (size_t at = 0; at + PIECE_BYTES <= size; at++)
    for (size_t piece = 0; piece < SECRET_BYTES; piece += PIECE_BYTES)
      if (memcmp(block + at, secret + piece, PIECE_BYTES) == 0 ||
          memcmp(block + at, reversed + piece, PIECE_BYTES) == 0)
        return true;
  return false;
}

static void *allocate(size_t size, const char *file, int line) {
  (void)file, (void)line;
  header *block = calloc(1, sizeof *block + size);
  if (!block)
    abort();
  block->size = size;
  live++;
  return block + 1;
}

static void release(void *memory, const char *file, int line) {
  (void)file, (void)line;
  if (!memory)
    return;
  header *block = (header *)memory - 1;
  unwiped += holds_a_piece(memory, block->size);
  live--;
  free(block);
}

static void *resize(void *memory, size_t size, const char *file, int line) {
  void *moved = allocate(size, file, line);
  size_t old_size = memory ? ((header *)memory - 1)->size : 0;
  if (memory)
    memcpy(moved, memory, old_size < size ? old_size : size);
  release(memory, file, line);
  return moved;
}

/* The point is that of another key, which signing and deriving do not notice. With an option, the
 * key starts as its twin. */
static EVP_PKEY *import_secret(const char *kind, EVP_PKEY *other, bool with_option) {
  struct bytes point;
  int no = 0;
  bool is_x25519 = kind[0] == 'X';
  REQUIRE(EVP_PKEY_get_octet_string_param(other, "pub", point.data, sizeof point.data, &point.len));
  OSSL_PARAM params[] = {
      is_x25519 ? OSSL_PARAM_construct_octet_string("priv", secret, SECRET_BYTES)
                : OSSL_PARAM_construct_BN("priv", secret, SECRET_BYTES),
      OSSL_PARAM_construct_octet_string("pub", point.data, point.len),
      OSSL_PARAM_construct_utf8_string("group", is_x25519 ? "x25519" : (char *)kind, 0),
      with_option ? OSSL_PARAM_construct_int("include-public", &no) : OSSL_PARAM_construct_end(),
      OSSL_PARAM_construct_end(),
  };
  EVP_PKEY *key = NULL;
  EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, other, NULL);
  REQUIRE(EVP_PKEY_fromdata_init(context) == 1);
  REQUIRE(EVP_PKEY_fromdata(context, &key, EVP_PKEY_KEYPAIR, params) == 1);
  EVP_PKEY_CTX_free(context);
  return key;
}

static void use(const char *kind, bool with_option) {
  EVP_PKEY *other = generate(NULL, kind), *key = import_secret(kind, other, with_option);
  EVP_PKEY *copy = EVP_PKEY_dup(key);
  if (kind[0] != 'X')
    sign(NULL, key);
  if (kind[0] != 'S')
    derive(NULL, copy, other);
  EVP_PKEY_free(copy);
  EVP_PKEY_free(key);
  EVP_PKEY_free(other);
}

int main(int argc, char **argv) {
  static const char *const kinds[] = {"X25519", "P-256", "SM2"};
  (void)argv;
  for (int i = 0; i < SECRET_BYTES; i++)
    secret[i] = reversed[SECRET_BYTES - 1 - i] = (unsigned char)(37 * i + 11);
  REQUIRE(CRYPTO_set_mem_functions(allocate, resize, release));
  for (int i = 0; i < 6; i++)
    use(kinds[i / 2], i % 2);
  /* A short key stays in the state of the hash. */
  EVP_MD_CTX *hash = EVP_MD_CTX_new();
  REQUIRE(EVP_DigestInit(hash, EVP_sm3()) && EVP_DigestUpdate(hash, secret, SECRET_BYTES));
  EVP_MD_CTX_free(hash);
  if (argc > 1) {
    OPENSSL_free(OPENSSL_memdup(reversed, SECRET_BYTES));
    REQUIRE(OPENSSL_malloc(1) != NULL);
  }
  OPENSSL_cleanup();
  printf("%ld unwiped, %ld leaked\n", unwiped, live);
  return 0;
}
