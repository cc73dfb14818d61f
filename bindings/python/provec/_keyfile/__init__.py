"""Key files: reading every form that docs/keys.md lists, and writing the standard ones."""

from .parts import CertificateWarning, KeyParts, Kind, Passphrase, Request
from .reader import MAX_KEY_FILE_BYTES, decode

__all__ = [
    "MAX_KEY_FILE_BYTES",
    "CertificateWarning",
    "KeyParts",
    "Kind",
    "Passphrase",
    "Request",
    "decode",
]
