/* DER signatures: each pair (r, s) has exactly one encoding that is accepted. */
#include "fuzz.h"

static void parse(const uint8_t *data, size_t size) {
  uint8_t *raw = dirty_buffer(64), der[PROVEC_SIGNATURE_MAX_DER_BYTES];
  size_t der_len;
  provec_status status = provec_signature_from_der(raw, data, size);
  if (status == PROVEC_OK) {
    assert(provec_signature_to_der(der, &der_len, raw) == PROVEC_OK);
    assert(der_len == size && memcmp(der, data, size) == 0);
  } else {
    assert(status == PROVEC_ERR_SIGNATURE_DER && bytes_are_zero(raw, 64));
  }
  free(raw);
}

static void round_trip(const uint8_t raw[64]) {
  uint8_t der[PROVEC_SIGNATURE_MAX_DER_BYTES], again[64];
  size_t der_len;
  assert(provec_signature_to_der(der, &der_len, raw) == PROVEC_OK);
  assert(provec_signature_from_der(again, der, der_len) == PROVEC_OK);
  assert(memcmp(again, raw, 64) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  parse(data, size);
  if (size >= 64)
    round_trip(data);
  return 0;
}
