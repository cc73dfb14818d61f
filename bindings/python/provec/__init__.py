"""X25519, P-256 and SM2: key objects and batch calls over the provec C library."""

from ._batch import Batch, Verdicts
from ._ciphertext import Layout, sm2_convert
from ._curve_batches import (
    p256_ecdh_batch,
    p256_mult_batch,
    p256_sign_digest_batch,
    p256_verify_digest_batch,
    sm2_ecdh_batch,
    sm2_mult_batch,
    sm2_sign_batch,
    sm2_sign_digest_batch,
    sm2_verify_batch,
    sm2_verify_digest_batch,
)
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
from ._load import CertificateWarning, load_key, load_private_key, load_public_key
from ._p256 import HashName, P256PrivateKey, P256PublicKey, p256_normalize_s
from ._signature import SignatureFormat, signature_from_der, signature_to_der
from ._sm2 import SM2_DEFAULT_ID, SM2PrivateKey, SM2PublicKey
from ._sm2_exchange import Role, SM2Exchange
from ._sm3 import SM3
from ._tier import get_kernel, get_tier, kernels, set_kernel, set_tier, tiers
from ._x25519 import (
    X25519PrivateKey,
    X25519PublicKey,
    montgomery_mult,
    x25519_batch,
    x25519_keygen_batch,
    x25519_public_key_batch,
)

__all__ = [
    "SM2_DEFAULT_ID",
    "SM3",
    "BadSignatureError",
    "Batch",
    "CertificateWarning",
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
    "Verdicts",
    "X25519PrivateKey",
    "X25519PublicKey",
    "__version__",
    "get_kernel",
    "get_tier",
    "kernels",
    "load_key",
    "load_private_key",
    "load_public_key",
    "montgomery_mult",
    "p256_ecdh_batch",
    "p256_mult_batch",
    "p256_normalize_s",
    "p256_sign_digest_batch",
    "p256_verify_digest_batch",
    "set_kernel",
    "set_tier",
    "signature_from_der",
    "signature_to_der",
    "sm2_convert",
    "sm2_ecdh_batch",
    "sm2_mult_batch",
    "sm2_sign_batch",
    "sm2_sign_digest_batch",
    "sm2_verify_batch",
    "sm2_verify_digest_batch",
    "tiers",
    "x25519_batch",
    "x25519_keygen_batch",
    "x25519_public_key_batch",
]
