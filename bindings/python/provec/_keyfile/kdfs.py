"""From a passphrase to a cipher's key. Importing this module loads `cryptography`."""

import hashlib
from itertools import cycle, islice

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.kdf.pbkdf2 import PBKDF2HMAC
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

HMAC_SHA1, HMAC_SHA256 = "1.2.840.113549.2.7", "1.2.840.113549.2.9"
PRFS: dict[str, hashes.HashAlgorithm] = {
    "1.2.840.113549.2.6": hashes.MD5(),
    HMAC_SHA1: hashes.SHA1(),
    "1.2.840.113549.2.8": hashes.SHA224(),
    HMAC_SHA256: hashes.SHA256(),
    "1.2.840.113549.2.10": hashes.SHA384(),
    "1.2.840.113549.2.11": hashes.SHA512(),
    "1.2.840.113549.2.12": hashes.SHA512_224(),
    "1.2.840.113549.2.13": hashes.SHA512_256(),
    "2.16.840.1.101.3.4.2.13": hashes.SHA3_224(),
    "2.16.840.1.101.3.4.2.14": hashes.SHA3_256(),
    "2.16.840.1.101.3.4.2.15": hashes.SHA3_384(),
    "2.16.840.1.101.3.4.2.16": hashes.SHA3_512(),
    "1.2.156.10197.1.401.2": hashes.SM3(),  # GmSSL's name for HMAC-SM3
    "1.2.156.10197.1.401.3.1": hashes.SM3(),  # OpenSSL's
}


def pbkdf2(passphrase: bytes, *, prf: str, salt: bytes, iterations: int, size: int) -> bytes:
    return PBKDF2HMAC(PRFS[prf], size, salt, iterations).derive(passphrase)


def scrypt(passphrase: bytes, *, salt: bytes, n: int, r: int, p: int, size: int) -> bytes:
    return Scrypt(salt, size, n, r, p).derive(passphrase)


def _iterated(name: str, data: bytes, iterations: int) -> bytes:
    for _ in range(iterations):
        data = hashlib.new(name, data).digest()
    return data


def pbkdf1(passphrase: bytes, name: str, salt: bytes, iterations: int) -> bytes:
    """RFC 8018, section 5.1."""
    return _iterated(name, passphrase + salt, iterations)


def openssl_pem(passphrase: bytes, salt: bytes) -> bytes:
    """The first 32 bytes of OpenSSL's EVP_BytesToKey, with one round of MD5."""
    first = _iterated("md5", passphrase + salt, 1)
    return first + _iterated("md5", first + passphrase + salt, 1)


def _filled(data: bytes, size: int) -> bytes:
    return bytes(islice(cycle(data), size))


def pkcs12(passphrase: bytes, purpose: int, salt: bytes, iterations: int, size: int) -> bytes:
    """RFC 7292, appendix B.2, with SHA-1. The purpose is 1 for a key and 2 for an IV."""
    wide = (passphrase.decode(errors="replace") + "\0").encode("utf-16-be")
    state = b"".join(_filled(part, -(-len(part) // 64) * 64) for part in (salt, wide))
    output = b""
    while len(output) < size:
        digest = _iterated("sha1", bytes([purpose]) * 64 + state, iterations)
        output += digest
        step = int.from_bytes(_filled(digest, 64), "big") + 1
        blocks = (int.from_bytes(state[at : at + 64], "big") for at in range(0, len(state), 64))
        state = b"".join(((block + step) % 2**512).to_bytes(64, "big") for block in blocks)
    return output[:size]
