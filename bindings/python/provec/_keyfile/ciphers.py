"""The ciphers that protect key files. Importing this module loads `cryptography`."""

from typing import Any, NamedTuple

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.decrepit.ciphers.algorithms import TripleDES
from cryptography.hazmat.primitives import padding
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from .parts import damaged


def _des(key: bytes) -> TripleDES:
    """Single and two-key DES are triple DES with keys that repeat."""
    return TripleDES((key * 3)[:24])


class Scheme(NamedTuple):
    algorithm: Any
    key_size: int
    block_size: int
    mode: str = "CBC"

    def check(self, iv: bytes, ciphertext: bytes, tag_size: int) -> None:
        if self.mode == "GCM":
            fits = 8 <= len(iv) <= 128 and 12 <= tag_size <= min(16, len(ciphertext))
        else:
            whole = ciphertext and len(ciphertext) % self.block_size == 0
            fits = bool(whole) and len(iv) == (self.block_size if self.mode == "CBC" else 0)
        if not fits:
            raise damaged("its ciphertext or its IV has the wrong length")

    def decrypt(self, key: bytes, iv: bytes, ciphertext: bytes, tag_size: int) -> bytes | None:
        """The plaintext, or None if its padding or its tag is wrong."""
        mode: modes.Mode
        if self.mode == "GCM":
            mode = modes.GCM(iv, ciphertext[-tag_size:], min_tag_length=tag_size)
            ciphertext = ciphertext[:-tag_size]
        else:
            mode = modes.CBC(iv) if self.mode == "CBC" else modes.ECB()
        cipher = Cipher(self.algorithm(key), mode).decryptor()
        unpadder = padding.PKCS7(8 * self.block_size).unpadder()
        try:
            plain = cipher.update(ciphertext) + cipher.finalize()
            return plain if self.mode == "GCM" else unpadder.update(plain) + unpadder.finalize()
        except (InvalidTag, ValueError):
            return None


# By OpenSSL's names, which a PEM header has.
SCHEMES = {
    "AES-128-CBC": Scheme(algorithms.AES, 16, 16),
    "AES-192-CBC": Scheme(algorithms.AES, 24, 16),
    "AES-256-CBC": Scheme(algorithms.AES, 32, 16),
    "AES-128-GCM": Scheme(algorithms.AES, 16, 16, "GCM"),
    "AES-192-GCM": Scheme(algorithms.AES, 24, 16, "GCM"),
    "AES-256-GCM": Scheme(algorithms.AES, 32, 16, "GCM"),
    "SM4-CBC": Scheme(algorithms.SM4, 16, 16),
    "SM4-ECB": Scheme(algorithms.SM4, 16, 16, "ECB"),
    "SM4-GCM": Scheme(algorithms.SM4, 16, 16, "GCM"),
    "DES-EDE3-CBC": Scheme(_des, 24, 8),
    "DES-EDE-CBC": Scheme(_des, 16, 8),
    "DES-CBC": Scheme(_des, 8, 8),
}
AES_256_CBC = "2.16.840.1.101.3.4.1.42"
NAMES_BY_OID = {
    "2.16.840.1.101.3.4.1.2": "AES-128-CBC",
    "2.16.840.1.101.3.4.1.22": "AES-192-CBC",
    AES_256_CBC: "AES-256-CBC",
    "2.16.840.1.101.3.4.1.6": "AES-128-GCM",
    "2.16.840.1.101.3.4.1.26": "AES-192-GCM",
    "2.16.840.1.101.3.4.1.46": "AES-256-GCM",
    "1.2.156.10197.1.104.1": "SM4-ECB",
    "1.2.156.10197.1.104.2": "SM4-CBC",
    "1.2.156.10197.1.104.8": "SM4-GCM",
    "1.2.840.113549.3.7": "DES-EDE3-CBC",
    "1.3.14.3.2.7": "DES-CBC",
}


def encrypt_aes_cbc(key: bytes, iv: bytes, plain: bytes) -> bytes:
    padder = padding.PKCS7(128).padder()
    cipher = Cipher(algorithms.AES(key), modes.CBC(iv)).encryptor()
    return cipher.update(padder.update(plain) + padder.finalize()) + cipher.finalize()
