"""Calls that take the caller's nonce, for known-answer tests only.

A nonce that is repeated, biased or known in part gives away the private key or the message. Each
is 32 big-endian bytes, 1 to n - 1. One that the standard would draw again is InvalidInputError.
"""

from collections.abc import Iterable

from . import _curve_batches, _digest, _signature, _sm2
from ._batch import Batch
from ._ciphertext import Layout
from ._keys import require_key
from ._native import Bytes, exactly, lib, sized
from ._p256 import P256PrivateKey
from ._signature import SignatureFormat
from ._sm2 import SM2PrivateKey, SM2PublicKey
from ._sm2_exchange import Role, SM2Exchange

__all__ = [
    "p256_sign_digest",
    "p256_sign_digest_batch",
    "sm2_encrypt",
    "sm2_exchange",
    "sm2_sign_digest",
    "sm2_sign_digest_batch",
]


def _nonce(nonce: Bytes) -> bytes:
    return exactly(lib.PROVEC_SCALAR_BYTES, nonce, "a nonce")


def p256_sign_digest(
    key: P256PrivateKey, digest: Bytes, *, nonce: Bytes, format: SignatureFormat = "der"
) -> bytes:
    """P256PrivateKey.sign_digest with a given nonce. The digest has any size, and is cut to 32."""
    require_key(key, P256PrivateKey)
    sign = lib.provec_hazardous_p256_sign_digest
    return _signature.sign(format, sign, key._secret, *sized(digest), _nonce(nonce))


def sm2_sign_digest(
    key: SM2PrivateKey, digest: Bytes, *, nonce: Bytes, format: SignatureFormat = "der"
) -> bytes:
    """SM2PrivateKey.sign_digest with a given nonce."""
    require_key(key, SM2PrivateKey)
    sign = lib.provec_hazardous_sm2_sign_digest
    return _signature.sign(format, sign, key._secret, _digest.checked(digest, "sm3"), _nonce(nonce))


def p256_sign_digest_batch(
    private_keys: Iterable[P256PrivateKey | Bytes],
    digests: Iterable[Bytes],
    *,
    nonces: Iterable[Bytes],
    format: SignatureFormat = "der",
) -> Batch[bytes | None]:
    """provec.p256_sign_digest_batch with given nonces, and digests of any size."""
    arguments = (lib.provec_hazardous_p256_sign_digest_batch, P256PrivateKey, None, format)
    return _curve_batches.sign(*arguments, private_keys, digests, nonces=nonces)


def sm2_sign_digest_batch(
    private_keys: Iterable[SM2PrivateKey | Bytes],
    digests: Iterable[Bytes],
    *,
    nonces: Iterable[Bytes],
    format: SignatureFormat = "der",
) -> Batch[bytes | None]:
    """provec.sm2_sign_digest_batch with given nonces."""
    arguments = (lib.provec_hazardous_sm2_sign_digest_batch, SM2PrivateKey, "sm3", format)
    return _curve_batches.sign(*arguments, private_keys, digests, nonces=nonces)


def sm2_encrypt(
    key: SM2PublicKey, message: Bytes, *, nonce: Bytes, layout: Layout = "der"
) -> bytes:
    """SM2PublicKey.encrypt with a given nonce."""
    require_key(key, SM2PublicKey)
    encrypt = lib.provec_hazardous_sm2_encrypt
    return _sm2.encrypt(encrypt, sized(key.to_bytes()), message, layout, _nonce(nonce))


def sm2_exchange(key: SM2PrivateKey, *, role: Role, id: Bytes, nonce: Bytes) -> SM2Exchange:
    """An SM2Exchange with a given ephemeral private key."""
    require_key(key, SM2PrivateKey)
    exchange, start = SM2Exchange.__new__(SM2Exchange), lib.provec_hazardous_sm2_exchange_start
    exchange._start(start, role, key._secret, *sized(id), _nonce(nonce))
    return exchange
