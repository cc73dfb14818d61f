"""Keys in ASN.1: PKCS#8 (RFC 5958), SEC1 (RFC 5915) and SPKI (RFC 5480, RFC 8410)."""

from typing import Any

from pyasn1.type import univ

from .._errors import InvalidKeyError
from . import asn1, curves
from .asn1 import ALGORITHM, ANY, BITS, INTEGER, OCTETS, OID, context, sequence
from .parts import KeyParts, damaged, fixed_width

SPKI = sequence(algorithm=ALGORITHM, publicKey=BITS)
SEC1_PARAMETERS = curves.WRAPPED_PARAMETERS.subtype(implicitTag=context(0))
SEC1 = sequence(
    version=INTEGER,
    privateKey=OCTETS,
    parameters_=SEC1_PARAMETERS,
    publicKey_=BITS.subtype(explicitTag=context(1)),
)
ATTRIBUTES = univ.SetOf(componentType=sequence(type=OID, values=ANY))
PKCS8 = sequence(
    version=INTEGER,
    algorithm=ALGORITHM,
    privateKey=OCTETS,
    attributes_=ATTRIBUTES.subtype(implicitTag=context(0)),
    publicKey_=BITS.subtype(implicitTag=context(1)),
)


ENCRYPTED_PKCS8 = sequence(algorithm=ALGORITHM, data=OCTETS)


def unwrapped(public: bytes, curve: str | None) -> bytes:
    """A public key without the OCTET STRING in which PKCS#11 hands it out, if it has one."""
    sizes = (32,) if curve == "x25519" else (33, 64, 65)
    inner = None if len(public) in sizes else asn1.parse(public, OCTETS)
    return bytes(inner) if inner is not None and len(inner) in sizes else public


def _public_keys(key: Any, curve: str | None) -> tuple[bytes, ...]:
    bits = key["publicKey"]
    if not bits.isValue:
        return ()
    if len(bits) % 8:
        raise damaged("its public key is not a whole number of bytes")
    return (unwrapped(bits.asOctets(), curve),)


def from_spki(key: Any) -> KeyParts:
    curve = curves.of_public_key(key["algorithm"])
    return KeyParts(curve, None, _public_keys(key, curve))


def from_sec1(key: Any) -> KeyParts:
    if key["version"] != 1:
        raise InvalidKeyError("the key has an unknown SEC1 version")
    parameters = key["parameters"]
    curve = curves.of_parameters(bytes(parameters["curve"])) if parameters.isValue else None
    return KeyParts(curve, fixed_width(bytes(key["privateKey"])), _public_keys(key, curve))


def from_pkcs8(key: Any) -> KeyParts:
    if key["version"] not in (0, 1):
        raise InvalidKeyError("the key has an unknown PKCS#8 version")
    curve, content = curves.of_algorithm(key["algorithm"]), key["privateKey"]
    if curve == "x25519":
        inner = KeyParts(curve, bytes(asn1.require(content, OCTETS, "private key")))
    else:
        inner = from_sec1(asn1.require(content, SEC1, "private key"))
    if inner.curve not in (None, curve):
        raise InvalidKeyError(f"the key names two curves, {curve} and {inner.curve}")
    return KeyParts(curve, inner.private, inner.public + _public_keys(key, curve))


def _curve_name(curve: str) -> bytes:
    return asn1.der(OID.clone(curves.CURVE_OIDS[curve]))


def _algorithm(curve: str) -> Any:
    if curve == "x25519":
        return asn1.build(ALGORITHM, algorithm=curves.CURVE_OIDS[curve])
    return asn1.build(ALGORITHM, algorithm=curves.EC_PUBLIC_KEY, parameters=_curve_name(curve))


def _bits(data: bytes) -> str:
    return f"'{data.hex()}'H"


def encode_spki(curve: str, public: bytes) -> bytes:
    return asn1.encode(SPKI, algorithm=_algorithm(curve), publicKey=_bits(public))


def encode_sec1(curve: str, private: bytes, public: bytes) -> bytes:
    name = asn1.build(SEC1_PARAMETERS, curve=_curve_name(curve))
    return asn1.encode(
        SEC1, version=1, privateKey=private, parameters=name, publicKey=_bits(public)
    )


def encode_pkcs8(curve: str, private: bytes, public: bytes) -> bytes:
    if curve == "x25519":
        content = asn1.der(OCTETS.clone(private))
    else:
        content = asn1.encode(SEC1, version=1, privateKey=private, publicKey=_bits(public))
    return asn1.encode(PKCS8, version=0, algorithm=_algorithm(curve), privateKey=content)
