"""X25519 (RFC 7748): keys and batches, and the ladder on any Montgomery curve of its field."""

from collections.abc import Iterable
from functools import cached_property

from ._batch import Batch, collect, joined_keys, outputs, raw_keys, take_items
from ._errors import InvalidInputError, InvalidKeyError
from ._keys import PrivateKey, PublicKey, require_key
from ._native import Bytes, check, exactly, lib, new_bytes, new_secret, output

SIZE: int = lib.PROVEC_X25519_BYTES


class X25519PublicKey(PublicKey):
    """An X25519 public key that does not have small order."""

    curve = "x25519"

    def __init__(self, raw: Bytes) -> None:
        """Take the 32 raw bytes."""
        self._raw = exactly(SIZE, raw, "an X25519 public key", InvalidKeyError)
        check(lib.provec_x25519_check_public_key(self._raw))


class X25519PrivateKey(PrivateKey):
    """An X25519 private key: any 32 bytes."""

    curve = "x25519"
    _public_bytes = SIZE

    def __init__(self, raw: Bytes) -> None:
        """Take the 32 raw bytes."""
        self._secret = new_secret("uint8_t[32]")
        self._secret[0:SIZE] = exactly(SIZE, raw, "a private key", InvalidKeyError)

    @cached_property
    def _public(self) -> X25519PublicKey:
        return X25519PublicKey(output(SIZE, lib.provec_x25519_public_key, self._secret))

    def public_key(self) -> X25519PublicKey:
        return self._public

    def exchange(self, peer: X25519PublicKey) -> bytes:
        """The 32-byte secret shared with a peer. Pass it through a KDF."""
        require_key(peer, X25519PublicKey)
        return output(SIZE, lib.provec_x25519, self._secret, peer.to_bytes())


def x25519_batch(
    private_keys: Iterable[X25519PrivateKey | Bytes], peer_keys: Iterable[X25519PublicKey | Bytes]
) -> Batch[bytes | None]:
    """The secret of each pair of keys. Keys are objects or 32 raw bytes.

    A peer key of small order gives None in its place, and affects no other item.
    """
    keys, peers = collect(
        private_keys=raw_keys(private_keys, X25519PrivateKey),
        peer_keys=raw_keys(peer_keys, X25519PublicKey),
    )
    inputs = [joined_keys(column, "an X25519 key") for column in (keys, peers)]
    return outputs(len(keys), SIZE, lib.provec_x25519_batch, *inputs)


def x25519_public_key_batch(private_keys: Iterable[X25519PrivateKey | Bytes]) -> list[bytes]:
    """The raw public key of each private key."""
    (keys,) = collect(private_keys=raw_keys(private_keys, X25519PrivateKey))
    public = new_bytes(SIZE * len(keys))
    check(lib.provec_x25519_public_key_batch(public, joined_keys(keys, "an X25519 key"), len(keys)))
    return take_items(public, SIZE)


def x25519_keygen_batch(count: int) -> list[X25519PrivateKey]:
    """Draw `count` keys from the system's randomness. Each has its public key ready."""
    if count < 0:
        raise InvalidInputError(f"cannot draw {count} keys")
    private, public = new_bytes(SIZE * count), new_bytes(SIZE * count)
    check(lib.provec_x25519_keygen_batch(private, public, count))
    keys = [X25519PrivateKey(raw) for raw in take_items(private, SIZE)]
    for key, raw in zip(keys, take_items(public, SIZE), strict=True):
        # A derived key never has small order, and checking that would cost a multiplication.
        key._public = X25519PublicKey.__new__(X25519PublicKey)
        key._public._raw = raw
    return keys


def montgomery_mult(scalar: Bytes, u: Bytes, *, coefficient: int) -> bytes:
    """The u-coordinate of scalar * P on B v^2 = u^3 + A u^2 + u modulo 2^255 - 19, from that of P.

    A is the coefficient. The rest are 32 little-endian bytes, and the scalar is not clamped. The
    point at infinity gives zeros.
    """
    if not 0 <= coefficient < 256**SIZE:
        check(lib.PROVEC_ERR_COEFFICIENT_RANGE)
    operands = exactly(SIZE, scalar, "a scalar"), exactly(SIZE, u, "a u-coordinate")
    return output(SIZE, lib.provec_montgomery_mult, coefficient.to_bytes(SIZE, "little"), *operands)
