"""Keys under a passphrase: PKCS#8's schemes (RFC 8018, RFC 7914, RFC 7292) and OpenSSL's old PEM.

It loads `cryptography`, so it is imported only when a key is encrypted. A scheme is checked before
the passphrase is asked for.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from cryptography.exceptions import UnsupportedAlgorithm
from pyasn1.type import univ

from .._errors import InvalidInputError, InvalidKeyError
from . import asn1, ciphers, kdfs
from .asn1 import ALGORITHM, INTEGER, OCTETS, dotted, require, sequence
from .ciphers import SCHEMES, Scheme
from .parts import NO_PASSPHRASE, Passphrase, damaged
from .structures import ENCRYPTED_PKCS8

# OWASP's figure for PBKDF2-HMAC-SHA256. OpenSSL refuses scrypt at the cost that OWASP advises.
ITERATIONS = 600_000
MAX_ITERATIONS = 10_000_000
MAX_OLD_ITERATIONS = 1_000_000
MAX_SCRYPT_WORK = 2**23  # N·r·p, which also holds the memory to 1 GiB

PBES2, PBKDF2, SCRYPT = "1.2.840.113549.1.5.13", "1.2.840.113549.1.5.12", "1.3.6.1.4.1.11591.4.11"
SM_PBES2, SM_PBKDF2 = "1.2.156.10197.6.4.1.5.2", "1.2.156.10197.6.4.1.5.1"
PBES1_HASHES = {"1.2.840.113549.1.5.3": "md5", "1.2.840.113549.1.5.10": "sha1"}
PKCS12_CIPHERS = {
    "1.2.840.113549.1.12.1.3": "DES-EDE3-CBC",
    "1.2.840.113549.1.12.1.4": "DES-EDE-CBC",
}
FOREIGN_ARCS = {
    "1.2.840.113549.1.12.1.": "RC2 or RC4",
    "1.2.840.113549.3.2": "RC2",
    "1.2.392.200011.61.1.1.1.": "Camellia",
    "1.2.410.200046.1.1.": "ARIA",
    "1.3.6.1.4.1.42.2.": "a scheme of Java's key stores",
}

PBES2_PARAMETERS = sequence(kdf=ALGORITHM, cipher=ALGORITHM)
PBKDF2_PARAMETERS = sequence(salt=OCTETS, iterations=INTEGER, size_=INTEGER, prf_=ALGORITHM)
SCRYPT_PARAMETERS = sequence(salt=OCTETS, n=INTEGER, r=INTEGER, p=INTEGER, size_=INTEGER)
OLD_PARAMETERS = sequence(salt=OCTETS, iterations=INTEGER)
GCM_PARAMETERS = sequence(nonce=OCTETS, tagSize_=INTEGER)


def _unknown(name: str) -> InvalidKeyError:
    name = next((known for arc, known in FOREIGN_ARCS.items() if name.startswith(arc)), name)
    return InvalidKeyError(
        f"the key is encrypted with {name}, which provec lacks: "
        "encrypt it again with `openssl pkcs8 -topk8 -v2 aes-256-cbc`"
    )


@contextmanager
def _naming_what_is_lacking() -> Iterator[None]:
    """Some systems build `cryptography` without SM3 and SM4."""
    try:
        yield
    except UnsupportedAlgorithm as error:
        raise InvalidKeyError(f"this system cannot decrypt the key: {error}") from None


def _as_bytes(passphrase: Passphrase) -> bytes:
    given = passphrase() if callable(passphrase) else passphrase
    if given is None:
        raise InvalidKeyError(NO_PASSPHRASE)
    if isinstance(given, str):
        return given.encode(errors="surrogateescape")
    return bytes(memoryview(given))


def _cost(value: int, limit: int, what: str) -> int:
    if value < 1:
        raise damaged(f"its {what} is not positive")
    if value > limit:
        raise InvalidKeyError(
            f"the key would take too long to decrypt: its {what} is above the limit of {limit}"
        )
    return value


def _pbkdf2(given: Any, size: int) -> Callable[[bytes], bytes]:
    prf = dotted(given["prf"]["algorithm"]) if given["prf"].isValue else kdfs.HMAC_SHA1
    if prf not in kdfs.PRFS:
        raise _unknown(prf)
    iterations = _cost(int(given["iterations"]), MAX_ITERATIONS, "iteration count")
    return partial(
        kdfs.pbkdf2, prf=prf, salt=bytes(given["salt"]), iterations=iterations, size=size
    )


def _scrypt(given: Any, size: int) -> Callable[[bytes], bytes]:
    n, r, p = (int(given[name]) for name in "nrp")
    _cost(_cost(r, 256, "scrypt r") * _cost(p, 256, "scrypt p") * n, MAX_SCRYPT_WORK, "scrypt cost")
    if n < 2 or n & (n - 1) or n >> (16 * r):
        raise damaged("its scrypt N is not a power of 2 that goes with its r")
    return partial(kdfs.scrypt, salt=bytes(given["salt"]), n=n, r=r, p=p, size=size)


def _kdf(algorithm: Any, size: int) -> Callable[[bytes], bytes]:
    name = dotted(algorithm["algorithm"])
    if name not in (PBKDF2, SM_PBKDF2, SCRYPT):
        raise _unknown(name)
    schema, make = (SCRYPT_PARAMETERS, _scrypt) if name == SCRYPT else (PBKDF2_PARAMETERS, _pbkdf2)
    given = require(algorithm["parameters"], schema, "key derivation")
    if given["size"].isValue and given["size"] != size:
        raise damaged("its key derivation and its cipher disagree on the key's length")
    return make(given, size)


def _cipher(algorithm: Any) -> tuple[Scheme, bytes, int]:
    """The cipher, its IV and the length of its tag."""
    name = dotted(algorithm["algorithm"])
    if name not in ciphers.NAMES_BY_OID:
        raise _unknown(name)
    scheme = SCHEMES[ciphers.NAMES_BY_OID[name]]
    if scheme.mode == "GCM":
        given = require(algorithm["parameters"], GCM_PARAMETERS, "nonce")
        tag_size = int(given["tagSize"]) if given["tagSize"].isValue else 12
        return scheme, bytes(given["nonce"]), tag_size
    iv = b"" if scheme.mode == "ECB" else require(algorithm["parameters"], OCTETS, "IV")
    return scheme, bytes(iv), 0


def _decrypt_old(algorithm: Any, data: bytes, passphrase: Passphrase) -> bytes | None:
    name = dotted(algorithm["algorithm"])
    given = require(algorithm["parameters"], OLD_PARAMETERS, "key derivation")
    salt = bytes(given["salt"])
    iterations = _cost(int(given["iterations"]), MAX_OLD_ITERATIONS, "iteration count")
    scheme = SCHEMES[PKCS12_CIPHERS.get(name, "DES-CBC")]
    scheme.check(bytes(8), data, 0)
    secret = _as_bytes(passphrase)
    if name in PBES1_HASHES:
        derived = kdfs.pbkdf1(secret, PBES1_HASHES[name], salt, iterations)
        return scheme.decrypt(derived[:8], derived[8:16], data, 0)
    key = kdfs.pkcs12(secret, 1, salt, iterations, scheme.key_size)
    return scheme.decrypt(key, kdfs.pkcs12(secret, 2, salt, iterations, 8), data, 0)


@_naming_what_is_lacking()
def decrypt_pkcs8(key: Any, passphrase: Passphrase) -> bytes | None:
    """What an EncryptedPrivateKeyInfo holds. A wrong passphrase gives None or random bytes."""
    algorithm, data = key["algorithm"], bytes(key["data"])
    name = dotted(algorithm["algorithm"])
    if name in PBES1_HASHES or name in PKCS12_CIPHERS:
        return _decrypt_old(algorithm, data, passphrase)
    if name not in (PBES2, SM_PBES2):
        raise _unknown(name)
    given = require(algorithm["parameters"], PBES2_PARAMETERS, "encryption scheme")
    scheme, iv, tag_size = _cipher(given["cipher"])
    scheme.check(iv, data, tag_size)
    derive = _kdf(given["kdf"], scheme.key_size)
    return scheme.decrypt(derive(_as_bytes(passphrase)), iv, data, tag_size)


@_naming_what_is_lacking()
def decrypt_pem(cipher: str, iv: bytes, data: bytes, passphrase: Passphrase) -> bytes | None:
    """The same for a PEM block with a DEK-Info header."""
    scheme = SCHEMES.get(cipher.upper())
    if scheme is None or scheme.mode != "CBC":
        raise _unknown(cipher)
    scheme.check(iv, data, 0)
    key = kdfs.openssl_pem(_as_bytes(passphrase), iv[:8])
    return scheme.decrypt(key[: scheme.key_size], iv, data, 0)


def _algorithm(oid: str, parameters: Any) -> Any:
    return asn1.build(ALGORITHM, algorithm=oid, parameters=asn1.der(parameters))


def encrypt_pkcs8(pkcs8: bytes, passphrase: Passphrase) -> bytes:
    """An EncryptedPrivateKeyInfo with PBES2, PBKDF2-HMAC-SHA256 and AES-256-CBC."""
    if not (secret := _as_bytes(passphrase)):
        raise InvalidInputError("the passphrase is empty, which would protect nothing")
    salt, iv = os.urandom(16), os.urandom(16)
    key = kdfs.pbkdf2(secret, prf=kdfs.HMAC_SHA256, salt=salt, iterations=ITERATIONS, size=32)
    prf = _algorithm(kdfs.HMAC_SHA256, univ.Null(""))
    kdf = asn1.build(PBKDF2_PARAMETERS, salt=salt, iterations=ITERATIONS, prf=prf)
    cipher = _algorithm(ciphers.AES_256_CBC, OCTETS.clone(iv))
    scheme = asn1.build(PBES2_PARAMETERS, kdf=_algorithm(PBKDF2, kdf), cipher=cipher)
    data = ciphers.encrypt_aes_cbc(key, iv, pkcs8)
    return asn1.encode(ENCRYPTED_PKCS8, algorithm=_algorithm(PBES2, scheme), data=data)
