"""What the keys of all three curves share: raw bytes, key files and comparison."""

from __future__ import annotations

import hmac
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from . import _der, _keyfile
from ._der import KeyParts
from ._errors import InvalidInputError, InvalidKeyError
from ._native import (
    Bytes,
    check,
    choose,
    exactly,
    ffi,
    lib,
    new_bytes,
    new_secret,
    output,
    sized,
    take,
)

if TYPE_CHECKING:
    from typing_extensions import Self

Curve = Literal["x25519", "p256", "sm2"]
PrivateKeyFormat = Literal["pkcs8", "sec1"]

PEM_LABELS = {"pkcs8": "PRIVATE KEY", "sec1": "EC PRIVATE KEY"}


def _function(curve: Curve, name: str) -> Any:
    return getattr(lib, f"provec_{curve}_{name}")


def _check_curve(parts: KeyParts, curve: Curve) -> None:
    if parts.curve not in (None, curve):
        raise InvalidKeyError(f"the key is for the curve {parts.curve}, but {curve} is needed")


class PublicKey(ABC):
    """A public key that has been validated. Keys are immutable, comparable and hashable."""

    curve: ClassVar[Curve]
    _raw: bytes

    @abstractmethod
    def __init__(self, raw: Bytes) -> None: ...

    @classmethod
    def load(cls, data: Bytes | str) -> Self:
        """Read the content of a key file, which must hold a public key of this curve."""
        return cls._from_parts(_keyfile.decode(data, cls.curve, "public"))

    @classmethod
    def _from_parts(cls, parts: KeyParts) -> Self:
        _check_curve(parts, cls.curve)
        if parts.private is not None:
            raise InvalidKeyError("this is a private key, but a public key is needed")
        return cls(parts.public[0])

    def to_bytes(self) -> bytes:
        """The 32 raw bytes."""
        return self._raw

    def to_der(self) -> bytes:
        """The key as SubjectPublicKeyInfo."""
        return _der.encode_spki(self.curve, self._raw)

    def to_pem(self) -> bytes:
        """The key as a PUBLIC KEY block."""
        return _keyfile.encode_pem("PUBLIC KEY", self.to_der())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicKey):
            return NotImplemented
        return (self.curve, self._raw) == (other.curve, other._raw)

    def __hash__(self) -> int:
        return hash((self.curve, self._raw))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._raw.hex()}>"


class PointPublicKey(PublicKey):
    """A public key that is a point of P-256 or SM2."""

    def __init__(self, raw: Bytes) -> None:
        """Take a SEC1 point, compressed or not."""
        decode = _function(self.curve, "decode_point")
        self._raw = output(lib.PROVEC_POINT_BYTES, decode, *sized(raw))

    def to_bytes(self, *, compressed: bool = False) -> bytes:
        """The SEC1 point: 65 bytes, or 33 if compressed."""
        return bytes([2 + self._raw[-1] % 2]) + self._raw[1:33] if compressed else self._raw


class PrivateKey(ABC):
    """A private key that has been validated. It lives in C memory that is wiped on collection."""

    curve: ClassVar[Curve]
    _public_bytes: ClassVar[int] = lib.PROVEC_PUBLIC_KEY_BYTES

    def __init__(self, raw: Bytes) -> None:
        """Take the 32 raw bytes."""
        self._secret = new_secret("uint8_t[32]")
        self._secret[0:32] = exactly(32, raw, "a private key", InvalidKeyError)
        if self.curve != "x25519":
            check(_function(self.curve, "check_private_key")(self._secret))

    @classmethod
    def generate(cls) -> Self:
        """Draw a key from the system's randomness."""
        private, public = new_bytes(32), new_bytes(cls._public_bytes)
        check(_function(cls.curve, "keygen")(private, public))
        return cls(take(private))

    @classmethod
    def load(cls, data: Bytes | str) -> Self:
        """Read the content of a key file, which must hold a private key of this curve."""
        return cls._from_parts(_keyfile.decode(data, cls.curve, "private"))

    @classmethod
    def _from_parts(cls, parts: KeyParts) -> Self:
        _check_curve(parts, cls.curve)
        if parts.private is None:
            raise InvalidKeyError("this is a public key, but a private key is needed")
        key = cls(parts.private)
        for stated in parts.public:
            derived = key.public_key()
            if type(derived)(stated) != derived:
                raise InvalidKeyError("the public key in the file is not that of its private key")
        return key

    @abstractmethod
    def public_key(self) -> PublicKey:
        """The public key of this key."""

    def _derive_public(self) -> bytes:
        return output(self._public_bytes, _function(self.curve, "public_key"), self._secret)

    def to_bytes(self) -> bytes:
        """The 32 raw bytes."""
        raw: bytes = ffi.buffer(self._secret)[:]
        return raw

    def to_der(self, *, format: PrivateKeyFormat = "pkcs8") -> bytes:
        """The key, unencrypted, as PKCS#8 or as SEC1's ECPrivateKey."""
        encode = choose({"pkcs8": _der.encode_pkcs8, "sec1": _der.encode_sec1}, format, "format")
        if (self.curve, format) == ("x25519", "sec1"):
            raise InvalidInputError("an X25519 key has no SEC1 form: use PKCS#8")
        return encode(self.curve, self.to_bytes(), self.public_key().to_bytes())

    def to_pem(self, *, format: PrivateKeyFormat = "pkcs8") -> bytes:
        """The key, unencrypted, as a PRIVATE KEY or an EC PRIVATE KEY block."""
        der = self.to_der(format=format)
        return _keyfile.encode_pem(PEM_LABELS[format], der)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PrivateKey):
            return NotImplemented
        return self.curve == other.curve and hmac.compare_digest(self.to_bytes(), other.to_bytes())

    def __hash__(self) -> int:
        return hash(self.public_key())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.public_key().to_bytes().hex()}>"


def require_key(key: object, kind: type[PublicKey | PrivateKey]) -> None:
    """Refuse a key object of the wrong curve or the wrong half, or something else altogether."""
    if not isinstance(key, kind):
        error = InvalidKeyError if isinstance(key, PublicKey | PrivateKey) else TypeError
        raise error(f"expected {kind.__name__}, not {type(key).__name__}")
