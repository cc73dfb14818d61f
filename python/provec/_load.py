"""Loading a key whose curve the file decides."""

from . import _keyfile
from ._der import ENCRYPTED, KeyParts
from ._errors import InvalidKeyError
from ._keyfile import MAX_KEY_FILE_BYTES as MAX_KEY_FILE_BYTES
from ._keyfile import Passphrase as Passphrase
from ._keys import Curve
from ._native import Bytes, choose
from ._p256 import P256PrivateKey, P256PublicKey
from ._sm2 import SM2PrivateKey, SM2PublicKey
from ._x25519 import X25519PrivateKey, X25519PublicKey

AnyPrivateKey = X25519PrivateKey | P256PrivateKey | SM2PrivateKey
AnyPublicKey = X25519PublicKey | P256PublicKey | SM2PublicKey

NO_CURVE = "the key does not name its curve: say whether it is x25519, p256 or sm2"
NO_PASSPHRASE = ENCRYPTED


class CertificateWarning(UserWarning):
    """A public key was taken from a certificate, which provec does not validate."""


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


def _decode(
    data: Bytes | str, curve: Curve | None, kind: _keyfile.Kind | None
) -> tuple[str, KeyParts]:
    if curve is not None:
        choose(PRIVATE_KEYS, curve, "curve")
    parts = _keyfile.decode(data, curve, kind)
    if name := curve or parts.curve:
        return name, parts
    raise InvalidKeyError(NO_CURVE)


def load_private_key(
    data: Bytes | str, *, curve: Curve | None = None, passphrase: Passphrase = None
) -> AnyPrivateKey:
    """Read the content of a private key file. Hex needs `curve`; any other form must match it."""
    name, parts = _decode(data, curve, "private")
    return PRIVATE_KEYS[name]._from_parts(parts)


def load_public_key(
    data: Bytes | str, *, curve: Curve | None = None, passphrase: Passphrase = None
) -> AnyPublicKey:
    """Read the content of a public key file. Hex needs `curve`; any other form must match it."""
    name, parts = _decode(data, curve, "public")
    return PUBLIC_KEYS[name]._from_parts(parts)


def load_key(
    data: Bytes | str, *, curve: Curve | None = None, passphrase: Passphrase = None
) -> AnyPrivateKey | AnyPublicKey:
    """Read a key of either kind. Raw X25519 keys in hex look alike, so they are refused."""
    return load_either(data, curve=curve, raw_x25519=None)


def load_either(
    data: Bytes | str,
    *,
    curve: Curve | None,
    raw_x25519: _keyfile.Kind | None,
    passphrase: Passphrase = None,
) -> AnyPrivateKey | AnyPublicKey:
    """load_key, for a caller who may know which half a raw X25519 key is."""
    name, parts = _decode(data, curve, raw_x25519)
    kind = PUBLIC_KEYS[name] if parts.private is None else PRIVATE_KEYS[name]
    return kind._from_parts(parts)
