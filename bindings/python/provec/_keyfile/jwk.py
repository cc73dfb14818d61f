"""JSON Web Keys: RFC 7517, with EC keys from RFC 7518 and X25519 from RFC 8037."""

import base64
import json
from typing import Any

from .._errors import InvalidKeyError
from .._text import from_base64
from .parts import KeyParts, damaged, fixed_width, unsupported

# No registry has a name for SM2. This is the one that libraries use.
NAMES = {"x25519": ("OKP", "X25519"), "p256": ("EC", "P-256"), "sm2": ("EC", "SM2")}
CURVES = {crv: curve for curve, (_, crv) in NAMES.items()}
# A message repeats only these, since a misplaced value could be a secret.
FOREIGN_CURVES = ("Ed25519", "Ed448", "X448", "P-224", "P-384", "P-521", "secp256k1", "P-256K")


def _only_key(document: Any) -> dict[str, Any]:
    keys = document.get("keys", [document]) if isinstance(document, dict) else document
    if not isinstance(keys, list) or not all(isinstance(k, dict) and "kty" in k for k in keys):
        raise InvalidKeyError('the file is JSON, but not a JWK or a JWK Set: a key has a "kty"')
    if not keys:
        raise InvalidKeyError("the JWK Set holds no key")
    if len(keys) > 1:
        raise InvalidKeyError(f"the JWK Set holds {len(keys)} keys: keep only the one to use")
    key: dict[str, Any] = keys[0]
    return key


def _curve(key: dict[str, Any]) -> str:
    kty, crv = key["kty"], key.get("crv")
    if kty in ("RSA", "oct"):
        raise unsupported("RSA" if kty == "RSA" else "a symmetric one")
    if crv in FOREIGN_CURVES:
        raise unsupported(crv)
    if not isinstance(crv, str) or crv not in CURVES:
        raise InvalidKeyError(f'the JWK names no curve of provec: "crv" is {" or ".join(CURVES)}')
    if kty != (needed := NAMES[CURVES[crv]][0]):
        raise damaged(f'the "kty" of a JWK of {crv} must be exactly {needed}')
    return CURVES[crv]


def _member(key: dict[str, Any], name: str, *, number: bool) -> bytes:
    if name not in key:
        raise damaged(f'the JWK has no "{name}"')
    value = from_base64(key[name]) if isinstance(key[name], str) else None
    if not value:
        raise damaged(f'the "{name}" of the JWK is not base64url')
    if len(fitted := fixed_width(value) if number else value) != 32:
        raise damaged(f'the "{name}" of the JWK has {len(value)} bytes, not 32')
    return fitted


def decode(text: str) -> KeyParts:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise damaged(f"it is not valid JSON at {place}") from None
    except (ValueError, RecursionError):
        raise damaged("its JSON is nested too deeply or has too long a number") from None
    key = _only_key(document)
    curve = _curve(key)
    is_point = curve != "x25519"
    if "d" in key and key.keys().isdisjoint("xy"):
        # With no public key to hold it against, a short number might have been cut.
        return KeyParts(curve, _member(key, "d", number=False))
    private = _member(key, "d", number=is_point) if "d" in key else None
    public = _member(key, "x", number=is_point)
    if is_point:
        public = b"\4" + public + _member(key, "y", number=True)
    return KeyParts(curve, private, (public,))


def encode(curve: str, public: bytes, private: bytes | None = None) -> bytes:
    values = {"x": public} if curve == "x25519" else {"x": public[1:33], "y": public[33:]}
    if private is not None:
        values["d"] = private
    key = dict(zip(("kty", "crv"), NAMES[curve], strict=True))
    for name, value in values.items():
        key[name] = base64.urlsafe_b64encode(value).decode().rstrip("=")
    return json.dumps(key).encode() + b"\n"
