/* The text of each status. */
#include "provec.h"

const char *provec_strerror(provec_status status) {
  switch (status) {
  case PROVEC_OK:
    return "success";
  case PROVEC_ERR_NULL:
    return "a required pointer is NULL";
  case PROVEC_ERR_TIER_UNKNOWN:
    return "unknown tier: PROVEC_TIER and provec_tier_set take portable, avx2, avx512 or ifma";
  case PROVEC_ERR_TIER_UNSUPPORTED:
    return "this CPU cannot run the requested tier: unset PROVEC_TIER or choose \"portable\"";
  case PROVEC_ERR_ZERO_SECRET:
    return "the shared secret is all zero: the peer's X25519 key has small order";
  case PROVEC_ERR_BATCH_ITEM:
    return "at least one item of the batch failed: see the status of each";
  case PROVEC_ERR_POINT_PREFIX:
    return "the point does not start with 02, 03 or 04";
  case PROVEC_ERR_POINT_LENGTH:
    return "the point has the wrong length: 33 bytes after 02 or 03, 65 bytes after 04";
  case PROVEC_ERR_POINT_RANGE:
    return "a coordinate of the point is not below the field's prime";
  case PROVEC_ERR_POINT_OFF_CURVE:
    return "the point is not on the curve";
  case PROVEC_ERR_POINT_INFINITY:
    return "the point at infinity is not allowed here";
  case PROVEC_ERR_RANDOM:
    return "the system's random number generator failed";
  case PROVEC_ERR_PRIVATE_KEY:
    return "the private key is out of range: 1 to n - 1 for P-256, 1 to n - 2 for SM2";
  case PROVEC_ERR_NONCE:
    return "the nonce is not in 1 to n - 1, or is one that the standard would draw again";
  case PROVEC_ERR_BAD_SIGNATURE:
    return "the signature does not match this key and message";
  case PROVEC_ERR_SIGNATURE_DER:
    return "the signature is not a strict DER sequence of two integers from 0 to 2^256 - 1";
  case PROVEC_ERR_DIGEST_EMPTY:
    return "the digest is empty";
  case PROVEC_ERR_HASH:
    return "unknown hash: RFC 6979 takes SHA-224, SHA-256, SHA-384 or SHA-512";
  case PROVEC_ERR_ID_LENGTH:
    return "the SM2 ID is longer than 8191 bytes";
  case PROVEC_ERR_MESSAGE_LENGTH:
    return "an SM2 plaintext must have 1 to 2^32 - 256 bytes";
  case PROVEC_ERR_CAPACITY:
    return "the output buffer is too small";
  case PROVEC_ERR_LAYOUT:
    return "unknown SM2 ciphertext layout";
  case PROVEC_ERR_CIPHERTEXT_LENGTH:
    return "the ciphertext is too short or too long to hold C1, C3 and a message";
  case PROVEC_ERR_CIPHERTEXT_PREFIX:
    return "the ciphertext does not start with 02, 03 or 04: it may be in a bare layout or in DER";
  case PROVEC_ERR_CIPHERTEXT_DER:
    return "the ciphertext is not a strict DER sequence of x, y, C3 and C2";
  case PROVEC_ERR_CIPHERTEXT_POINT:
    return "the ciphertext's C1 is not on the curve: it is damaged or in another layout";
  case PROVEC_ERR_DECRYPT:
    return "decryption failed: the key or the layout is wrong, or the ciphertext was changed";
  case PROVEC_ERR_ROLE:
    return "unknown role: a side of an SM2 exchange is the initiator or the responder";
  case PROVEC_ERR_KEY_LENGTH:
    return "an SM2 exchange derives a key of 1 to 2^32 - 256 bytes";
  case PROVEC_ERR_EXCHANGE_ORDER:
    return "the exchange is not at that step: call start, derive and confirm once each, in order";
  case PROVEC_ERR_EXCHANGE_INFINITY:
    return "the exchange failed: the shared point is the point at infinity";
  case PROVEC_ERR_CONFIRMATION:
    return "the peer's confirmation does not match: a key, an ID or a role differs";
  case PROVEC_ERR_OPERATION_UNKNOWN:
    return "no operation has that name";
  case PROVEC_ERR_KERNEL_UNKNOWN:
    return "the operation has no kernel of that name";
  case PROVEC_ERR_KERNEL_TIER:
    return "the kernel needs a later tier than the one in use";
  case PROVEC_ERR_COEFFICIENT_RANGE:
    return "the curve's coefficient is not below 2^255 - 19";
  case PROVEC_ERR_SINGULAR_CURVE:
    return "the curve is singular: its coefficient is 2 or -2";
  case PROVEC_ERR_DIGEST_LENGTH:
    return "a digest has 20, 28, 32, 48 or 64 bytes: hash the message first";
  case PROVEC_ERR_KEY_OBJECT:
    return "the key object was not initialised, has been wiped, or is of another type";
  }
  return "unknown status";
}
