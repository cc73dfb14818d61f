"""The subject's public key in an X.509 certificate (RFC 5280). Nothing else in it is checked."""

from dataclasses import replace
from typing import Any, NamedTuple

from .._errors import InvalidKeyError
from . import asn1
from .asn1 import ALGORITHM, BITS, INTEGER, LIST, sequence
from .parts import KeyParts
from .structures import SPKI, from_spki

SIGNED = sequence(body=LIST, algorithm=ALGORITHM, signature=BITS)
VERSION_TAG = b"\xa0"


class Certificate(NamedTuple):
    issuer: bytes
    subject: bytes
    key: Any


def parse(ber: bytes) -> Certificate | None:
    if (signed := asn1.parse(ber, SIGNED)) is None:
        return None
    fields = [bytes(field) for field in signed["body"]]
    if fields and fields[0].startswith(VERSION_TAG):
        del fields[0]
    if len(fields) < 6 or asn1.parse(fields[0], INTEGER) is None:
        return None
    _serial, _algorithm, issuer, _validity, subject, spki = fields[:6]
    key = asn1.parse(spki, SPKI)
    return None if key is None else Certificate(issuer, subject, key)


def leaf(chain: list[Certificate]) -> Certificate:
    """The one certificate that issued none of the others, wherever it stands."""
    leaves = [
        certificate
        for certificate in chain
        if all(other is certificate or other.issuer != certificate.subject for other in chain)
    ]
    if len(leaves) != 1:
        raise InvalidKeyError(
            f"the file holds {len(chain)} certificates that are not one chain: "
            "keep only the one to use"
        )
    return leaves[0]


def key_of(certificate: Certificate) -> KeyParts:
    return replace(from_spki(certificate.key), from_certificate=True)
