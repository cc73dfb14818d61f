/* SEC1 points: what decodes is a spelling of the result, and every call agrees on what does. */
#include "fuzz.h"

typedef provec_status decoder(uint8_t *out, const uint8_t *point, size_t point_len);
typedef provec_status checker(const uint8_t *public_key, size_t public_key_len);

static void try_curve(decoder *decode, checker *check, const uint8_t *data, size_t size) {
  uint8_t *point = dirty_buffer(65), again[65];
  provec_status status = decode(point, data, size);
  assert(check(data, size) == status);
  if (status == PROVEC_OK) {
    assert(size == 33 || size == 65);
    assert(data[0] == (size == 65 ? 4 : 2 + (point[64] & 1)));
    assert(point[0] == 4 && memcmp(point + 1, data + 1, size - 1) == 0);
    assert(decode(again, point, 65) == PROVEC_OK && memcmp(again, point, 65) == 0);
  } else {
    assert(bytes_are_zero(point, 65));
  }
  free(point);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_curve(provec_p256_decode_point, provec_p256_check_public_key, data, size);
  try_curve(provec_sm2_decode_point, provec_sm2_check_public_key, data, size);
  return 0;
}
