"""What a caller asks of a key file, what the file answers, and the refusals of all forms."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from .._errors import InvalidKeyError

Kind = Literal["private", "public"]
Passphrase = bytes | str | Callable[[], bytes | str] | None

NO_CURVE = "the key does not name its curve: say whether it is x25519, p256 or sm2"
NO_PASSPHRASE = "the key is encrypted, and no passphrase was given"
NOT_PUBLIC = "this is a private key, but a public key is needed"


class CertificateWarning(UserWarning):
    """A public key was taken from a certificate, which provec does not validate."""


@dataclass(frozen=True)
class Request:
    """What the caller knows. It settles only what the file itself leaves open."""

    curve: str | None
    kind: Kind | None  # the half that is needed, or None for either
    passphrase: Passphrase = field(default=None, repr=False)
    raw_x25519: Kind | None = None  # the half that 32 bare bytes are, where either would do


@dataclass(frozen=True)
class KeyParts:
    """What a key file says, before any of it is checked against the curve."""

    curve: str | None
    private: bytes | None = field(default=None, repr=False)
    public: tuple[bytes, ...] = ()  # PKCS#8 has two places for it
    from_certificate: bool = False


def damaged(how: str) -> InvalidKeyError:
    return InvalidKeyError(f"the key is damaged: {how}")


def unsupported(name: str) -> InvalidKeyError:
    return InvalidKeyError(
        f"the key is for another curve or algorithm, {name}: provec has X25519, P-256 and SM2"
    )


def fixed_width(number: bytes) -> bytes:
    """Writers that treat 32 bytes as a number drop its leading zeros, or add one for the sign."""
    return number.lstrip(b"\0").rjust(32, b"\0")
