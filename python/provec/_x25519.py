"""X25519 (RFC 7748): keys and batches."""

from collections.abc import Iterable
from functools import cached_property

from ._errors import InvalidInputError, InvalidKeyError
from ._keys import PrivateKey, PublicKey, require_key
from ._native import Bytes, check, exactly, ffi, lib, new_bytes, output, take

SIZE: int = lib.PROVEC_X25519_BYTES
BASE_POINT = (9).to_bytes(SIZE, "little")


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

    @cached_property
    def _public(self) -> X25519PublicKey:
        return X25519PublicKey(self._derive_public())

    def public_key(self) -> X25519PublicKey:
        return self._public

    def exchange(self, peer: X25519PublicKey) -> bytes:
        """The 32-byte secret shared with a peer. Pass it through a KDF."""
        require_key(peer, X25519PublicKey)
        return output(SIZE, lib.provec_x25519, self._secret, peer.to_bytes())


def _raw_keys(
    keys: Iterable[PrivateKey | PublicKey | Bytes], kind: type[PrivateKey | PublicKey]
) -> list[bytes]:
    raw = []
    for index, key in enumerate(keys):
        if isinstance(key, Bytes):
            if type(key) is not bytes or len(key) != SIZE:
                key = exactly(SIZE, key, f"item {index}: an X25519 key", InvalidKeyError)
            raw.append(key)
        else:
            require_key(key, kind)
            raw.append(key.to_bytes())
    return raw


def _batch(private: list[bytes], peers: list[bytes]) -> tuple[list[bytes], list[int]]:
    count = len(private)
    results, statuses = new_bytes(SIZE * count), ffi.new("provec_status[]", count)
    status = lib.provec_x25519_batch(results, statuses, b"".join(private), b"".join(peers), count)
    if status != lib.PROVEC_ERR_BATCH_ITEM:
        check(status)
    joined = take(results)
    return [joined[at : at + SIZE] for at in range(0, len(joined), SIZE)], list(statuses)


def x25519_batch(
    private_keys: Iterable[X25519PrivateKey | Bytes], peer_keys: Iterable[X25519PublicKey | Bytes]
) -> list[bytes | None]:
    """The secret of each pair of keys, four pairs at a time. Keys are objects or 32 raw bytes.

    A peer key of small order gives None in its place, and affects no other item.
    """
    private = _raw_keys(private_keys, X25519PrivateKey)
    peers = _raw_keys(peer_keys, X25519PublicKey)
    if len(private) != len(peers):
        raise InvalidInputError(f"there are {len(private)} private keys but {len(peers)} peer keys")
    secrets, statuses = _batch(private, peers)
    return [None if status else secret for secret, status in zip(secrets, statuses, strict=True)]


def x25519_public_key_batch(private_keys: Iterable[X25519PrivateKey | Bytes]) -> list[bytes]:
    """The raw public key of each private key, four at a time."""
    private = _raw_keys(private_keys, X25519PrivateKey)
    return _batch(private, [BASE_POINT] * len(private))[0]
