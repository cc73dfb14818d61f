"""What the keys of all three curves share: raw bytes, key files and comparison."""

from __future__ import annotations

import hmac
import warnings
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from ._errors import InvalidInputError, InvalidKeyError
from ._keyfile import (
    CertificateWarning,
    KeyParts,
    Passphrase,
    Request,
    decode,
    jwk,
    pem,
    structures,
)
from ._keyfile.parts import NOT_PUBLIC
from ._native import Bytes, check, choose, ffi, lib, new_bytes, take

if TYPE_CHECKING:
    from typing_extensions import Self

Curve = Literal["x25519", "p256", "sm2"]
PrivateKeyFormat = Literal["pkcs8", "sec1"]

ENCODERS = {"pkcs8": structures.encode_pkcs8, "sec1": structures.encode_sec1}
PEM_LABELS = {"pkcs8": "PRIVATE KEY", "sec1": "EC PRIVATE KEY"}
UNVALIDATED = (
    "the key is taken from a certificate that is not validated: "
    "its signature, dates, names and uses are not checked"
)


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
    def load(cls, data: Bytes | str, *, passphrase: Passphrase = None) -> Self:
        """Read the content of a key file, which must hold a public key of this curve."""
        return cls._from_parts(decode(data, Request(cls.curve, "public", passphrase)))

    @classmethod
    def _from_parts(cls, parts: KeyParts) -> Self:
        _check_curve(parts, cls.curve)
        if parts.private is not None:
            raise InvalidKeyError(NOT_PUBLIC)
        key = cls(parts.public[0])
        if parts.from_certificate:
            warnings.warn(UNVALIDATED, CertificateWarning, stacklevel=3)
        return key

    def to_bytes(self) -> bytes:
        """The 32 raw bytes."""
        return self._raw

    def to_der(self) -> bytes:
        """The key as SubjectPublicKeyInfo."""
        return structures.encode_spki(self.curve, self._raw)

    def to_pem(self) -> bytes:
        """The key as a PUBLIC KEY block."""
        return pem.encode("PUBLIC KEY", self.to_der())

    def to_jwk(self) -> bytes:
        """The key as a JSON Web Key."""
        return jwk.encode(self.curve, self._raw)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicKey):
            return NotImplemented
        return (self.curve, self._raw) == (other.curve, other._raw)

    def __hash__(self) -> int:
        return hash((self.curve, self._raw))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._raw.hex()}>"


class PrivateKey(ABC):
    """A private key that has been validated. It lives in C memory that is wiped on collection."""

    curve: ClassVar[Curve]
    _public_bytes: ClassVar[int] = lib.PROVEC_PUBLIC_KEY_BYTES
    _secret: Any  # 32 bytes of C memory, valid only while this key lives

    @abstractmethod
    def __init__(self, raw: Bytes) -> None: ...

    @classmethod
    def generate(cls) -> Self:
        """Draw a key from the system's randomness."""
        private, public = new_bytes(32), new_bytes(cls._public_bytes)
        check(getattr(lib, f"provec_{cls.curve}_keygen")(private, public))
        return cls(take(private))

    @classmethod
    def load(cls, data: Bytes | str, *, passphrase: Passphrase = None) -> Self:
        """Read the content of a key file, which must hold a private key of this curve."""
        return cls._from_parts(decode(data, Request(cls.curve, "private", passphrase)))

    @classmethod
    def _from_parts(cls, parts: KeyParts) -> Self:
        _check_curve(parts, cls.curve)
        if parts.private is None:
            found = "a certificate, with only a" if parts.from_certificate else "a"
            raise InvalidKeyError(f"this is {found} public key, but a private key is needed")
        key = cls(parts.private)
        for stated in parts.public:
            derived = key.public_key()
            if type(derived)(stated) != derived:
                raise InvalidKeyError("the public key in the file is not that of its private key")
        return key

    @abstractmethod
    def public_key(self) -> PublicKey:
        """The public key of this key."""

    def to_bytes(self) -> bytes:
        """The 32 raw bytes."""
        raw: bytes = ffi.buffer(self._secret)[:]
        return raw

    def to_der(self, *, format: PrivateKeyFormat = "pkcs8", passphrase: Passphrase = None) -> bytes:
        """The key as PKCS#8, which a passphrase encrypts, or as SEC1's ECPrivateKey."""
        encode = choose(ENCODERS, format, "format")
        if (self.curve, format) == ("x25519", "sec1"):
            raise InvalidInputError("an X25519 key has no SEC1 form: use PKCS#8")
        if format == "sec1" and passphrase is not None:
            raise InvalidInputError("a passphrase protects only PKCS#8, not SEC1")
        der = encode(self.curve, self.to_bytes(), self.public_key().to_bytes())
        if passphrase is None:
            return der
        from ._keyfile.encryption import encrypt_pkcs8

        return encrypt_pkcs8(der, passphrase)

    def to_pem(self, *, format: PrivateKeyFormat = "pkcs8", passphrase: Passphrase = None) -> bytes:
        """The key as a PRIVATE KEY, an ENCRYPTED PRIVATE KEY or an EC PRIVATE KEY block."""
        der = self.to_der(format=format, passphrase=passphrase)
        label = PEM_LABELS[format] if passphrase is None else "ENCRYPTED PRIVATE KEY"
        return pem.encode(label, der)

    def to_jwk(self) -> bytes:
        """The key, unencrypted, as a JSON Web Key."""
        return jwk.encode(self.curve, self.public_key().to_bytes(), self.to_bytes())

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
