"""Keys in DER: PKCS#8 (RFC 5958), SEC1 (RFC 5915) and SPKI (RFC 5480, RFC 8410)."""

from dataclasses import dataclass, field
from typing import Any

from pyasn1.codec.der import decoder, encoder
from pyasn1.error import PyAsn1Error
from pyasn1.type import tag, univ
from pyasn1.type.namedtype import NamedType, NamedTypes, OptionalNamedType

from ._errors import InvalidKeyError

EC_PUBLIC_KEY = "1.2.840.10045.2.1"
CURVE_OIDS = {"x25519": "1.3.101.110", "p256": "1.2.840.10045.3.1.7", "sm2": "1.2.156.10197.1.301"}
CURVES_BY_OID = {oid: curve for curve, oid in CURVE_OIDS.items()}
FOREIGN_OIDS = {
    "1.2.840.113549.1.1.1": "RSA",
    "1.2.840.113549.1.1.10": "RSA-PSS",
    "1.2.840.10040.4.1": "DSA",
    "1.3.101.111": "X448",
    "1.3.101.112": "Ed25519",
    "1.3.101.113": "Ed448",
    "1.3.132.0.10": "secp256k1",
    "1.3.132.0.33": "P-224",
    "1.3.132.0.34": "P-384",
    "1.3.132.0.35": "P-521",
    "1.3.36.3.3.2.8.1.1.7": "brainpoolP256r1",
}
SEQUENCE_TAG = b"\x30"

ENCRYPTED = "the key is encrypted, and provec reads no passwords: decrypt it with `openssl pkey`"
CERTIFICATE = "this is a certificate, not a key: extract its key with `openssl x509 -pubkey -noout`"


@dataclass(frozen=True)
class KeyParts:
    """What a key file says, before any of it is checked against the curve."""

    curve: str | None
    private: bytes | None = field(default=None, repr=False)
    public: tuple[bytes, ...] = ()  # PKCS#8 has two places for it


def unsupported(name: str) -> InvalidKeyError:
    return InvalidKeyError(
        f"the key is for another curve or algorithm, {name}: provec has X25519, P-256 and SM2"
    )


def _sequence(*components: NamedType) -> univ.Sequence:
    return univ.Sequence(componentType=NamedTypes(*components))


def _context(number: int) -> tag.Tag:
    return tag.Tag(tag.tagClassContext, tag.tagFormatSimple, number)


ALGORITHM = _sequence(
    NamedType("algorithm", univ.ObjectIdentifier()),
    OptionalNamedType("parameters", univ.Any()),
)
SPKI = _sequence(NamedType("algorithm", ALGORITHM), NamedType("publicKey", univ.BitString()))
# Encodes as [0] EXPLICIT ANY does, which pyasn1 would also match against the public key's tag.
SEC1_PARAMETERS = _sequence(NamedType("curve", univ.Any())).subtype(implicitTag=_context(0))
SEC1 = _sequence(
    NamedType("version", univ.Integer()),
    NamedType("privateKey", univ.OctetString()),
    OptionalNamedType("parameters", SEC1_PARAMETERS),
    OptionalNamedType("publicKey", univ.BitString().subtype(explicitTag=_context(1))),
)
ATTRIBUTE = _sequence(NamedType("type", univ.ObjectIdentifier()), NamedType("values", univ.Any()))
# pyasn1 leaves an optional set out if it is empty, so a key with one needs a schema of its own.
PKCS8, PKCS8_WITH_ATTRIBUTES = (
    _sequence(
        NamedType("version", univ.Integer()),
        NamedType("algorithm", ALGORITHM),
        NamedType("privateKey", univ.OctetString()),
        named("attributes", univ.SetOf(componentType=ATTRIBUTE).subtype(implicitTag=_context(0))),
        OptionalNamedType("publicKey", univ.BitString().subtype(implicitTag=_context(1))),
    )
    for named in (OptionalNamedType, NamedType)
)
# These three are recognised only so that the message can name them.
ENCRYPTED_PKCS8 = _sequence(
    NamedType("algorithm", ALGORITHM), NamedType("data", univ.OctetString())
)
SIGNED = _sequence(
    NamedType("body", univ.Any()),
    NamedType("algorithm", ALGORITHM),
    NamedType("signature", univ.BitString()),
)
INTEGERS = univ.SequenceOf(componentType=univ.Integer())


def _parse(der: bytes, schema: Any) -> Any:
    """The value of which `der` is exactly the DER encoding, or None."""
    try:
        value, _ = decoder.decode(der, asn1Spec=schema)
        # pyasn1 also decodes some BER, so strictness comes from encoding the value again.
        return value if encoder.encode(value) == der else None
    except (PyAsn1Error, ArithmeticError, LookupError, TypeError, ValueError, RecursionError):
        return None


def _require(der: bytes, schema: Any, what: str) -> Any:
    value = _parse(der, schema)
    if value is None:
        raise InvalidKeyError(f"the key is damaged: its {what} is not in strict DER")
    return value


def _curve_of(oid: univ.ObjectIdentifier) -> str:
    if len(oid) > 32 or any(arc >> 128 for arc in oid):
        raise InvalidKeyError("the key is damaged: an object identifier is out of range")
    if str(oid) not in CURVES_BY_OID:
        raise unsupported(FOREIGN_OIDS.get(str(oid), f"OID {oid}"))
    return CURVES_BY_OID[str(oid)]


def _named_curve(parameters: bytes) -> str:
    if parameters.startswith(SEQUENCE_TAG):
        raise InvalidKeyError(
            "the key spells out its curve's parameters, and provec reads only named curves: "
            "convert it with `openssl ec -param_enc named_curve`"
        )
    curve = _curve_of(_require(parameters, univ.ObjectIdentifier(), "curve name"))
    if curve == "x25519":
        raise InvalidKeyError("the key names X25519 as a Weierstrass curve")
    return curve


def _algorithm_curve(algorithm: Any) -> str:
    oid, parameters = algorithm["algorithm"], algorithm["parameters"]
    if oid == univ.ObjectIdentifier(EC_PUBLIC_KEY):
        if not parameters.isValue:
            raise InvalidKeyError("the key does not name its curve")
        return _named_curve(bytes(parameters))
    # Some SM2 libraries give the curve as the algorithm, with or without the parameter.
    curve = _curve_of(oid)
    if curve == "p256" or (parameters.isValue and _named_curve(bytes(parameters)) != curve):
        raise InvalidKeyError("the key is damaged: its algorithm and its parameters disagree")
    return curve


def _public_keys(key: Any) -> tuple[bytes, ...]:
    bits = key["publicKey"]
    if not bits.isValue:
        return ()
    if len(bits) % 8:
        raise InvalidKeyError("the key is damaged: its public key is not a whole number of bytes")
    return (bits.asOctets(),)


def _from_sec1(key: Any) -> KeyParts:
    if key["version"] != 1:
        raise InvalidKeyError("the key has an unknown SEC1 version")
    parameters = key["parameters"]
    curve = _named_curve(bytes(parameters["curve"])) if parameters.isValue else None
    # Writers that treat the scalar as a number drop its leading zeros, or add one for the sign.
    scalar = bytes(key["privateKey"]).lstrip(b"\0").rjust(32, b"\0")
    return KeyParts(curve, scalar, _public_keys(key))


def _from_pkcs8(key: Any) -> KeyParts:
    if key["version"] not in (0, 1):
        raise InvalidKeyError("the key has an unknown PKCS#8 version")
    curve, content = _algorithm_curve(key["algorithm"]), bytes(key["privateKey"])
    if curve == "x25519":
        inner = KeyParts(curve, bytes(_require(content, univ.OctetString(), "private key")))
    else:
        inner = _from_sec1(_require(content, SEC1, "private key"))
    if inner.curve not in (None, curve):
        raise InvalidKeyError(f"the key names two curves, {curve} and {inner.curve}")
    return KeyParts(curve, inner.private, inner.public + _public_keys(key))


def decode(der: bytes) -> KeyParts:
    """Read a key of any of the three structures."""
    if (key := _parse(der, SPKI)) is not None:
        return KeyParts(_algorithm_curve(key["algorithm"]), None, _public_keys(key))
    for schema in (PKCS8, PKCS8_WITH_ATTRIBUTES):
        if (key := _parse(der, schema)) is not None:
            return _from_pkcs8(key)
    if (key := _parse(der, SEC1)) is not None:
        return _from_sec1(key)
    if _parse(der, ENCRYPTED_PKCS8) is not None:
        raise InvalidKeyError(ENCRYPTED)
    if _parse(der, SIGNED) is not None:
        raise InvalidKeyError(CERTIFICATE)
    if _parse(der, INTEGERS):
        raise InvalidKeyError("this is a list of integers: a signature, or an RSA or DSA key")
    raise InvalidKeyError(
        "the key is not PKCS#8, SEC1 or SPKI in strict DER: "
        "it is damaged, cut short or followed by other bytes"
    )


def _encode(schema: Any, **components: object) -> bytes:
    value = schema.clone()
    for name, component in components.items():
        value[name] = component
    return bytes(encoder.encode(value))


def _curve_name(curve: str) -> bytes:
    return bytes(encoder.encode(univ.ObjectIdentifier(CURVE_OIDS[curve])))


def _algorithm(curve: str) -> Any:
    value = ALGORITHM.clone()
    if curve == "x25519":
        value["algorithm"] = CURVE_OIDS[curve]
    else:
        value["algorithm"], value["parameters"] = EC_PUBLIC_KEY, _curve_name(curve)
    return value


def _bits(data: bytes) -> str:
    return f"'{data.hex()}'H"


def encode_spki(curve: str, public: bytes) -> bytes:
    return _encode(SPKI, algorithm=_algorithm(curve), publicKey=_bits(public))


def encode_sec1(curve: str, private: bytes, public: bytes) -> bytes:
    name = SEC1_PARAMETERS.clone()
    name["curve"] = _curve_name(curve)
    return _encode(SEC1, version=1, privateKey=private, parameters=name, publicKey=_bits(public))


def encode_pkcs8(curve: str, private: bytes, public: bytes) -> bytes:
    if curve == "x25519":
        content = encoder.encode(univ.OctetString(private))
    else:
        content = _encode(SEC1, version=1, privateKey=private, publicKey=_bits(public))
    return _encode(PKCS8, version=0, algorithm=_algorithm(curve), privateKey=content)
