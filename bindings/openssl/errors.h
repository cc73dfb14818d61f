/* Reporting to the error queue of the OpenSSL that loaded the provider. */
#ifndef PROVEC_OPENSSL_ERRORS_H
#define PROVEC_OPENSSL_ERRORS_H

#include <openssl/core_dispatch.h>
#include <provec.h>
#include <stdbool.h>

/* The reasons below the first of these are the values of provec_status. */
enum reason {
  REASON_MEMORY = 100,
  REASON_CANNOT_START,
  REASON_KEY_TYPE,
  REASON_NO_KEY,
  REASON_DIGEST_SIZE,
  REASON_HASH,
  REASON_NO_MESSAGE,
  REASON_ID_LATE,
  REASON_ID_LENGTH,
  REASON_END
};

struct errors {
  const OSSL_CORE_HANDLE *core;
  OSSL_FUNC_core_new_error_fn *start;
  OSSL_FUNC_core_set_error_debug_fn *set_place;
  OSSL_FUNC_core_vset_error_fn *set_reason;
  OSSL_FUNC_core_set_error_mark_fn *set_mark;
  OSSL_FUNC_core_pop_error_to_mark_fn *pop_to_mark;
  OSSL_ITEM texts[REASON_END];
};

bool errors_init(struct errors *errors, const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *calls);

/* Queues an error, with details if `format` is not NULL. Returns 0, which is OpenSSL's failure. */
int errors_raise(const struct errors *errors, const char *file, int line, const char *function,
                 int reason, const char *format, ...);

#define FAIL_WITH(provider, reason, ...)                                                           \
  errors_raise(&(provider)->errors, __FILE__, __LINE__, __func__, (int)(reason), __VA_ARGS__)
#define FAIL(provider, reason) FAIL_WITH(provider, reason, NULL)

#endif
