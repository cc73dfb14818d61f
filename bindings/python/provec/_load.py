"""Loading a key whose curve the file decides."""

from ._errors import InvalidKeyError
from ._keyfile import MAX_KEY_FILE_BYTES as MAX_KEY_FILE_BYTES
from ._keyfile import CertificateWarning as CertificateWarning
from ._keyfile import KeyParts, Kind, Request, decode
from ._keyfile import Passphrase as Passphrase
from ._keyfile.parts import NO_CURVE as NO_CURVE
from ._keyfile.parts import NO_PASSPHRASE as NO_PASSPHRASE
from ._keys import Curve
from ._native import Bytes, choose
from ._p256 import P256PrivateKey, P256PublicKey
from ._sm2 import SM2PrivateKey, SM2PublicKey
from ._x25519 import X25519PrivateKey, X25519PublicKey

AnyPrivateKey = X25519PrivateKey | P256PrivateKey | SM2PrivateKey
AnyPublicKey = X25519PublicKey | P256PublicKey | SM2PublicKey

PRIVATE_KEYS: dict[str, type[AnyPrivateKey]] = {
    "x25519": X25519PrivateKey,
    "p256": P256PrivateKey,
    "sm2": SM2PrivateKey,
}
PUBLIC_KEYS: dict[str, type[AnyPublicKey]] = {
    "x25519": X25519PublicKey,
    "p256": P256PublicKey,
    "sm2": SM2PublicKey,
}


def _decode(data: Bytes | str, request: Request) -> tuple[str, KeyParts]:
    if request.curve is not None:
        choose(PRIVATE_KEYS, request.curve, "curve")
    parts = decode(data, request)
    if name := request.curve or parts.curve:
        return name, parts
    raise InvalidKeyError(NO_CURVE)


def _class_of(name: str, parts: KeyParts) -> type[AnyPrivateKey] | type[AnyPublicKey]:
    return PUBLIC_KEYS[name] if parts.private is None else PRIVATE_KEYS[name]


def load_private_key(
    data: Bytes | str, *, curve: Curve | None = None, passphrase: Passphrase = None
) -> AnyPrivateKey:
    """Read the content of a private key file. A raw key needs `curve`; any other must match it.

    `passphrase` may be a function, which is called only if the key is encrypted.
    """
    name, parts = _decode(data, Request(curve, "private", passphrase))
    return PRIVATE_KEYS[name]._from_parts(parts)


def load_public_key(
    data: Bytes | str, *, curve: Curve | None = None, passphrase: Passphrase = None
) -> AnyPublicKey:
    """Read the content of a public key file. A raw key needs `curve`; any other must match it.

    A certificate gives its key and a CertificateWarning, since it is not validated.
    """
    name, parts = _decode(data, Request(curve, "public", passphrase))
    return PUBLIC_KEYS[name]._from_parts(parts)


def load_key(
    data: Bytes | str, *, curve: Curve | None = None, passphrase: Passphrase = None
) -> AnyPrivateKey | AnyPublicKey:
    """Read a key of either kind. Raw X25519 keys look alike, so they are refused."""
    name, parts = _decode(data, Request(curve, None, passphrase))
    return _class_of(name, parts)._from_parts(parts)


def load_either(
    data: Bytes | str,
    *,
    curve: Curve | None,
    raw_x25519: Kind | None,
    passphrase: Passphrase = None,
) -> AnyPrivateKey | AnyPublicKey:
    """load_key, for a caller who may know which half a raw X25519 key is."""
    name, parts = _decode(data, Request(curve, None, passphrase, raw_x25519))
    return _class_of(name, parts)._from_parts(parts)
