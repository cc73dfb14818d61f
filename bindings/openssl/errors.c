#include "errors.h"

#include <stdarg.h>

static const char *text_of(int reason) {
  switch (reason) {
  case REASON_MEMORY:
    return "out of memory";
  case REASON_CANNOT_START:
    return "the provider cannot start";
  case REASON_KEY_TYPE:
    return "the key is of another algorithm";
  case REASON_NO_KEY:
    return "the key that this operation needs is missing";
  case REASON_DIGEST_SIZE:
    return "the input does not have the size of the chosen digest";
  case REASON_HASH:
    return "the message could not be hashed";
  case REASON_NO_MESSAGE:
    return "no message is in progress";
  case REASON_ID_LATE:
    return "the SM2 ID must be set before the message starts";
  case REASON_ID_LENGTH:
    return "the SM2 ID is longer than 8190 bytes";
  default:
    return provec_strerror((provec_status)reason);
  }
}

bool errors_init(struct errors *errors, const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *calls) {
  errors->core = core;
  for (; calls->function_id != 0; calls++) {
    if (calls->function_id == OSSL_FUNC_CORE_NEW_ERROR)
      errors->start = OSSL_FUNC_core_new_error(calls);
    if (calls->function_id == OSSL_FUNC_CORE_SET_ERROR_DEBUG)
      errors->set_place = OSSL_FUNC_core_set_error_debug(calls);
    if (calls->function_id == OSSL_FUNC_CORE_VSET_ERROR)
      errors->set_reason = OSSL_FUNC_core_vset_error(calls);
    if (calls->function_id == OSSL_FUNC_CORE_SET_ERROR_MARK)
      errors->set_mark = OSSL_FUNC_core_set_error_mark(calls);
    if (calls->function_id == OSSL_FUNC_CORE_POP_ERROR_TO_MARK)
      errors->pop_to_mark = OSSL_FUNC_core_pop_error_to_mark(calls);
  }
  for (int reason = 1; reason < REASON_END; reason++)
    errors->texts[reason - 1] = (OSSL_ITEM){(unsigned)reason, (void *)text_of(reason)};
  return errors->start && errors->set_place && errors->set_reason && errors->set_mark &&
         errors->pop_to_mark;
}

int errors_raise(const struct errors *errors, const char *file, int line, const char *function,
                 int reason, const char *format, ...) {
  va_list details;
  va_start(details, format);
  errors->start(errors->core);
  errors->set_place(errors->core, file, line, function);
  errors->set_reason(errors->core, (uint32_t)reason, format, details);
  va_end(details);
  return 0;
}
