"""X25519, P-256 and SM2: key objects and batch calls over the provec C library."""

from ._errors import (
    BadSignatureError,
    DecryptionError,
    Error,
    ExchangeError,
    InvalidInputError,
    InvalidKeyError,
)
from ._header import VERSION as __version__
from ._keys import Curve, PrivateKey, PrivateKeyFormat, PublicKey
from ._load import load_key, load_private_key, load_public_key
from ._p256 import HashName, P256PrivateKey, P256PublicKey
from ._signature import SignatureFormat, signature_from_der, signature_to_der
from ._sm2 import SM2_DEFAULT_ID, Layout, SM2PrivateKey, SM2PublicKey, sm2_convert
from ._sm2_exchange import Role, SM2Exchange
from ._sm3 import SM3
from ._tier import get_tier, set_tier, tiers
from ._x25519 import X25519PrivateKey, X25519PublicKey, x25519_batch, x25519_public_key_batch

__all__ = [
    "SM2_DEFAULT_ID",
    "SM3",
    "BadSignatureError",
    "Curve",
    "DecryptionError",
    "Error",
    "ExchangeError",
    "HashName",
    "InvalidInputError",
    "InvalidKeyError",
    "Layout",
    "P256PrivateKey",
    "P256PublicKey",
    "PrivateKey",
    "PrivateKeyFormat",
    "PublicKey",
    "Role",
    "SM2Exchange",
    "SM2PrivateKey",
    "SM2PublicKey",
    "SignatureFormat",
    "X25519PrivateKey",
    "X25519PublicKey",
    "__version__",
    "get_tier",
    "load_key",
    "load_private_key",
    "load_public_key",
    "set_tier",
    "signature_from_der",
    "signature_to_der",
    "sm2_convert",
    "tiers",
    "x25519_batch",
    "x25519_public_key_batch",
]
