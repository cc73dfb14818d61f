"""What the keys of P-256 and SM2 share: each holds one of the C library's key objects.

No object is written after it is made, so threads and shallow copies may share one.
"""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from ._batch import Batch, collect, listed, outputs, raw_keys
from ._errors import InvalidKeyError
from ._keys import PrivateKey, PublicKey, require_key
from ._native import Bytes, check, exactly, ffi, lib, new_secret, output, sized

if TYPE_CHECKING:
    from typing_extensions import Self


class PointPublicKey(PublicKey):
    """A public key that is a point of P-256 or SM2."""

    _id: ClassVar[tuple[object, ...]] = ()  # the ID of the object, as C's arguments
    _prepared: Any = None  # the key with its table, if prepared() made this one

    def __init__(self, raw: Bytes) -> None:
        """Take a SEC1 point, compressed or not."""
        self._hold(self._new_object(raw, *self._id))

    def _new_object(self, raw: Bytes, *id: object) -> Any:
        key = ffi.new(f"provec_{self.curve}_public *")
        check(getattr(lib, f"provec_{self.curve}_public_init")(key, *sized(raw), *id))
        return key

    def _hold(self, key: Any) -> None:
        self._object, self._raw = key, ffi.buffer(key.point)[:]

    @classmethod
    def _half_of(cls, private: Any) -> Self:
        """A copy of the public half of a private object, which is wiped when its key goes."""
        key = cls.__new__(cls)
        key._hold(ffi.new(f"provec_{cls.curve}_public *", private.public_key))
        return key

    def prepared(self) -> Self:
        """An equal key with a table of 88 KiB, which verifies single signatures faster."""
        if self._prepared is not None:
            return self
        key = copy(self)
        key._prepared = ffi.new(f"provec_{self.curve}_prepared *")
        check(getattr(lib, f"provec_{self.curve}_prepared_init")(key._prepared, key._object))
        return key

    def to_bytes(self, *, compressed: bool = False) -> bytes:
        """The SEC1 point: 65 bytes, or 33 if compressed."""
        return bytes([2 + self._raw[-1] % 2]) + self._raw[1:33] if compressed else self._raw

    # An object is no format, so a pickle holds the point, which is validated again.
    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name != "_object"}
        return state | {"_prepared": self._prepared is not None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _prepared=None)
        PointPublicKey.__init__(self, self._raw)
        if state.get("_prepared"):
            self._prepared = self.prepared()._prepared


Public = TypeVar("Public", bound=PointPublicKey)


class PointPrivateKey(PrivateKey, Generic[Public]):
    """A private key of P-256 or SM2. Making one derives its public key."""

    _id: ClassVar[tuple[object, ...]] = ()  # the ID of the object, as C's arguments
    _public_type: type[Public]

    def __init__(self, raw: Bytes) -> None:
        """Take the 32 raw bytes."""
        secret = exactly(lib.PROVEC_PRIVATE_KEY_BYTES, raw, "a private key", InvalidKeyError)
        self._object = self._new_object(secret, *self._id)
        self._secret = self._object.secret

    def _new_object(self, secret: object, *id: object) -> Any:
        key = new_secret(f"provec_{self.curve}_private *")
        check(getattr(lib, f"provec_{self.curve}_private_init")(key, secret, *id))
        return key

    @cached_property
    def _public(self) -> Public:
        return self._public_type._half_of(self._object)

    def public_key(self) -> Public:
        return self._public

    def exchange(self, peer: Public) -> bytes:
        """The 32-byte secret of plain ECDH with a peer. Pass it through a KDF."""
        require_key(peer, self._public_type)
        return output(32, getattr(lib, f"provec_{self.curve}_key_ecdh"), self._object, peer._object)

    def exchange_batch(self, peers: Iterable[Public | Bytes]) -> Batch[bytes | None]:
        """The 32-byte secret shared with each peer. Pass each through a KDF."""
        (raw,) = collect(peers=raw_keys(peers, self._public_type))
        function = getattr(lib, f"provec_{self.curve}_key_ecdh_batch")
        return outputs(len(raw), 32, function, self._object, listed(raw))
