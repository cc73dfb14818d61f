"""Tells from its content alone which ASN.1 structure some bytes are, and takes the key out."""

from typing import Any, Literal, NamedTuple

from .._errors import InvalidKeyError
from . import asn1, certificates, foreign, structures
from .parts import NOT_PUBLIC, KeyParts, Request
from .structures import ENCRYPTED_PKCS8, PKCS8, SEC1, SPKI

Role = Literal["private", "public", "certificate"]

SCHEMAS = {"spki": SPKI, "pkcs8": PKCS8, "sec1": SEC1, "encrypted": ENCRYPTED_PKCS8}
ROLES: dict[str, Role] = {"spki": "public", "certificate": "certificate"}
READERS = {
    "spki": structures.from_spki,
    "pkcs8": structures.from_pkcs8,
    "sec1": structures.from_sec1,
    "certificate": certificates.key_of,
}


class Document(NamedTuple):
    form: str
    value: Any

    @property
    def role(self) -> Role:
        return ROLES.get(self.form, "private")


def recognise(ber: bytes) -> Document | None:
    if not ber.startswith(b"\x30"):
        return None
    for form, schema in SCHEMAS.items():
        if (value := asn1.parse(ber, schema)) is not None:
            return Document(form, value)
    certificate = certificates.parse(ber)
    return None if certificate is None else Document("certificate", certificate)


def from_decrypted(plain: bytes | None) -> KeyParts:
    """Neither PKCS#8 nor PEM has a check of the passphrase: a wrong one just gives no key."""
    document = recognise(plain or b"")
    if document is not None and document.form in ("pkcs8", "sec1"):
        return READERS[document.form](document.value)
    if plain and (refusal := foreign.of_asn1(plain)):
        raise refusal
    raise InvalidKeyError("the passphrase is wrong, or the encrypted key is damaged")


def key_of(document: Document, request: Request) -> KeyParts:
    if document.form != "encrypted":
        return READERS[document.form](document.value)
    if request.kind == "public":
        raise InvalidKeyError(NOT_PUBLIC)
    from .encryption import decrypt_pkcs8

    return from_decrypted(decrypt_pkcs8(document.value, request.passphrase))


def refusal(ber: bytes) -> InvalidKeyError:
    """Why bytes that should be one of the structures are none."""
    if known := foreign.of_binary(ber):
        return known
    _, rest = asn1.parse_start(ber, asn1.LIST)
    if rest and recognise(ber[: -len(rest)]):
        what = "a line end" if rest in (b"\n", b"\r\n") else f"{len(rest)} of them"
        return InvalidKeyError(f"the key's DER is followed by other bytes, {what}")
    return InvalidKeyError(
        "the key is not PKCS#8, SEC1, SPKI or a certificate: it is damaged or cut short"
    )
