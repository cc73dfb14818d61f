"""Files that people take for a key of ours, recognised only so that a message can name them."""

import re

from pyasn1.type import univ

from .._errors import InvalidKeyError
from . import asn1, curves
from .asn1 import ALGORITHM, ANY, BITS, INTEGER, OCTETS, OID, sequence
from .certificates import SIGNED
from .names import FILE_NAME
from .parts import unsupported
from .structures import SPKI

OPENSSH_PRIVATE = (
    "the key is in OpenSSH's format: convert a copy of a P-256 key with `ssh-keygen -p -m PKCS8`"
)
OPENSSH_PUBLIC = "the key is in OpenSSH's format: convert a P-256 key with `ssh-keygen -e -m PKCS8`"

SIGNS = {
    rb"openssh-key-v1\0": OPENSSH_PRIVATE,
    rb"\0\0\0.(ssh-|ecdsa-sha2-|sk-)": OPENSSH_PUBLIC,
    rb"\xfe\xed\xfe\xed\0\0\0|\xce\xce\xce\xce\0\0\0": (
        "this is a Java key store: make it PKCS#12 with `keytool -importkeystore`, "
        "then take the key out with `openssl pkcs12`"
    ),
    rb"(\xff\xfe|\xfe\xff)?\0?([\t-~]\0){7}": "the file is UTF-16 text: save it as UTF-8",
    rb"[ -\xff]*\.(pem|der|key|pub|crt|cer|jwk|hex|bin|txt)\s*\Z": FILE_NAME,
}
TEXT_SIGNS = {
    r"(ssh-(rsa|dss|ed25519)|ecdsa-sha2-nistp)\S{0,40} AAAA|BEGIN SSH2 ": OPENSSH_PUBLIC,
    r"PuTTY-User-Key-File-": "the key is in PuTTY's format, which provec does not read",
    r"-----BEGIN PGP ": "this is OpenPGP data, which provec does not read",
    r"AGE-SECRET-KEY-1|^age1[a-z0-9]{58}$": "this is a key of age, which provec does not read",
    r'"kty"': "the JWK is not valid JSON: it has other text before it",
    r"<RSAKeyValue": str(unsupported("RSA in XML")),
    r"\A\s*<[?!a-zA-Z]": "this is XML or HTML, not a key",
    r"-----END ": "the key is cut short or damaged: it has an END line, but no -----BEGIN line",
}

CONTENT_INFO = sequence(type=OID, content_=ANY)
PFX = sequence(version=INTEGER, content=CONTENT_INFO, mac_=asn1.LIST)
SM2_CIPHERTEXT = sequence(x=INTEGER, y=INTEGER, c3=OCTETS, c2=OCTETS)
SM2_ENVELOPE = sequence(algorithm=ALGORITHM, wrapping=SM2_CIPHERTEXT, public=BITS, private=BITS)
INTEGERS = univ.SequenceOf(componentType=INTEGER)
PKCS7_ARCS = ("1.2.840.113549.1.7.", "1.2.156.10197.6.1.4.2.")


def _has_pkcs7_type(content: univ.Sequence) -> bool:
    return asn1.dotted(content["type"]).startswith(PKCS7_ARCS)


def of_asn1(ber: bytes) -> InvalidKeyError | None:
    if (numbers := asn1.parse(ber, INTEGERS)) is not None and len(numbers) >= 2:
        if len(numbers) == 2 and max(map(int, numbers)) < 2**528:
            return InvalidKeyError("this is a signature, not a key")
        return unsupported("RSA, DSA or DH")
    if (pfx := asn1.parse(ber, PFX)) is not None and _has_pkcs7_type(pfx["content"]):
        return InvalidKeyError(
            "this is a PKCS#12 (PFX) file: take its key out with `openssl pkcs12 -nocerts`, "
            "or its certificate with `-nokeys`"
        )
    if (content := asn1.parse(ber, CONTENT_INFO)) is not None and _has_pkcs7_type(content):
        return InvalidKeyError(
            "this is a PKCS#7 file: take its certificates out with `openssl pkcs7 -print_certs`"
        )
    if (signed := asn1.parse(ber, SIGNED)) is not None:
        if any(asn1.parse(bytes(field), SPKI) is not None for field in signed["body"][2:3]):
            return InvalidKeyError(
                "this is a certificate request (CSR): "
                "take its key out with `openssl req -pubkey -noout`"
            )
        return InvalidKeyError("this is a revocation list or a damaged certificate, not a key")
    if asn1.parse(ber, SM2_CIPHERTEXT) is not None:
        return InvalidKeyError("this is an SM2 ciphertext, not a key")
    if asn1.parse(ber, SM2_ENVELOPE) is not None:
        return InvalidKeyError("this is an SM2 enveloped key, which provec does not open")
    is_curve_name = len(ber) < 16 and asn1.parse(ber, OID) is not None
    if is_curve_name or asn1.parse(ber, curves.DOMAIN) is not None:
        return InvalidKeyError("the file holds no key, only EC PARAMETERS")
    return None


def of_magic(content: bytes) -> InvalidKeyError | None:
    """By the bytes with which a format begins. Random bytes all but never have them."""
    causes = (cause for sign, cause in SIGNS.items() if re.match(sign, content, re.DOTALL))
    return next(map(InvalidKeyError, causes), None)


def of_binary(content: bytes) -> InvalidKeyError | None:
    return of_magic(content) or of_asn1(content)


def of_text(text: str) -> InvalidKeyError | None:
    causes = (cause for sign, cause in TEXT_SIGNS.items() if re.search(sign, text, re.MULTILINE))
    return next(map(InvalidKeyError, causes), None)
