"""Which curve a key names: by object identifier, or by spelling it out (SEC 1, section C.2)."""

from typing import Any, NamedTuple

from .._errors import InvalidKeyError
from .asn1 import ALGORITHM, ANY, BITS, INTEGER, OCTETS, OID, dotted, parse, require, sequence
from .parts import damaged, unsupported

EC_PUBLIC_KEY = "1.2.840.10045.2.1"
PRIME_FIELD = "1.2.840.10045.1.1"
CURVE_OIDS = {"x25519": "1.3.101.110", "p256": "1.2.840.10045.3.1.7", "sm2": "1.2.156.10197.1.301"}
CURVES_BY_OID = {oid: curve for curve, oid in CURVE_OIDS.items()}
FOREIGN_OIDS = {
    "1.2.840.113549.1.1.1": "RSA",
    "1.2.840.113549.1.1.10": "RSA-PSS",
    "1.2.840.113549.1.3.1": "DH",
    "1.2.840.10040.4.1": "DSA",
    "1.2.840.10045.3.1.1": "P-192",
    "1.2.840.10046.2.1": "DH",
    "1.3.101.111": "X448",
    "1.3.101.112": "Ed25519",
    "1.3.101.113": "Ed448",
    "1.3.132.0.10": "secp256k1",
    "1.3.132.0.33": "P-224",
    "1.3.132.0.34": "P-384",
    "1.3.132.0.35": "P-521",
    "1.3.36.3.3.2.8.1.1.7": "brainpoolP256r1",
    "1.3.36.3.3.2.8.1.1.11": "brainpoolP384r1",
    "1.3.36.3.3.2.8.1.1.13": "brainpoolP512r1",
}

DOMAIN = sequence(
    version=INTEGER,
    field=ALGORITHM,
    curve=sequence(a=OCTETS, b=OCTETS, seed_=BITS),
    generator=OCTETS,
    order=INTEGER,
    cofactor_=INTEGER,
)
# Encodes as [0] EXPLICIT ANY does once it is tagged, which pyasn1 would match against any tag.
WRAPPED_PARAMETERS = sequence(curve=ANY)


class Domain(NamedTuple):
    """A curve with a = -3 and the cofactor 1."""

    title: str
    p: int
    b: int
    x: int
    y: int
    n: int
    seed: bytes | None


DOMAINS = {
    "p256": Domain(
        "P-256",
        p=0xFFFFFFFF00000001000000000000000000000000FFFFFFFFFFFFFFFFFFFFFFFF,
        b=0x5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B,
        x=0x6B17D1F2E12C4247F8BCE6E563A440F277037D812DEB33A0F4A13945D898C296,
        y=0x4FE342E2FE1A7F9B8EE7EB4A7C0F9E162BCE33576B315ECECBB6406837BF51F5,
        n=0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551,
        seed=bytes.fromhex("c49d360886e704936a6678e1139d26b7819f7e90"),
    ),
    "sm2": Domain(
        "SM2",
        p=0xFFFFFFFEFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF00000000FFFFFFFFFFFFFFFF,
        b=0x28E9FA9E9D9F5E344D5A9E4BCF6509A7F39789F515AB8F92DDBCBD414D940E93,
        x=0x32C4AE2C1F1981195F9904466A39C9948FE30BBFF2660BE1715A4589334C74C7,
        y=0xBC3736A2F4F6779C59BDCEE36B692153D0A9877CC62A474002DF32E52139F0A0,
        n=0xFFFFFFFEFFFFFFFFFFFFFFFFFFFFFFFF7203DF6B21C6052B53BBF40939D54123,
        seed=None,
    ),
}


def _differences(given: Any, known: Domain) -> list[str]:
    """The names of the fields in which explicit parameters are not those of a curve."""
    x, y = known.x.to_bytes(32, "big"), known.y.to_bytes(32, "big")
    generators = (b"\4" + x + y, bytes([2 + known.y % 2]) + x)
    curve, cofactor, seed = given["curve"], given["cofactor"], given["curve"]["seed"]
    equal = {
        "version": given["version"] == 1,
        "prime": require(given["field"]["parameters"], INTEGER, "prime") == known.p,
        "coefficient a": int.from_bytes(bytes(curve["a"]), "big") == known.p - 3,
        "coefficient b": int.from_bytes(bytes(curve["b"]), "big") == known.b,
        "seed": not seed.isValue or (len(seed), seed.asOctets()) == (160, known.seed),
        "generator": bytes(given["generator"]) in generators,
        "order": given["order"] == known.n,
        "cofactor": not cofactor.isValue or cofactor == 1,
    }
    return [name for name, same in equal.items() if not same]


def _explicit_curve(given: Any) -> str:
    if dotted(given["field"]["algorithm"]) != PRIME_FIELD:
        raise unsupported("one whose explicit parameters have no prime field")
    differences = {curve: _differences(given, known) for curve, known in DOMAINS.items()}
    nearest = min(differences, key=lambda curve: len(differences[curve]))
    if differences[nearest]:
        raise InvalidKeyError(
            "the key is for another curve: its explicit parameters differ from those of "
            f"{DOMAINS[nearest].title} in the {', '.join(differences[nearest])}"
        )
    return nearest


def _named_curve(oid: Any) -> str:
    name = dotted(oid)
    if name not in CURVES_BY_OID:
        raise unsupported(FOREIGN_OIDS.get(name, f"OID {name}"))
    return CURVES_BY_OID[name]


def of_parameters(parameters: bytes) -> str:
    """The curve of an ECParameters."""
    if (given := parse(parameters, DOMAIN)) is not None:
        return _explicit_curve(given)
    if (oid := parse(parameters, OID)) is None:
        raise damaged("its parameters neither name a curve nor spell one out")
    if (curve := _named_curve(oid)) == "x25519":
        raise InvalidKeyError("the key names X25519 as a Weierstrass curve")
    return curve


def of_algorithm(algorithm: Any) -> str:
    """The curve of an AlgorithmIdentifier."""
    oid, parameters = algorithm["algorithm"], algorithm["parameters"]
    if dotted(oid) == EC_PUBLIC_KEY:
        if not parameters.isValue:
            raise InvalidKeyError("the key does not name its curve")
        return of_parameters(bytes(parameters))
    # Some SM2 libraries give the curve as the algorithm, with or without the parameter.
    curve = _named_curve(oid)
    if curve == "p256" or (parameters.isValue and of_parameters(bytes(parameters)) != curve):
        raise damaged("its algorithm and its parameters disagree")
    return curve


def of_public_key(algorithm: Any) -> str:
    """The same for a public key, which RFC 3279, section 2.3.5, holds to one more rule."""
    curve = of_algorithm(algorithm)
    given = parse(bytes(algorithm["parameters"]), DOMAIN) if curve == "p256" else None
    if given is not None and not given["cofactor"].isValue:
        raise InvalidKeyError(
            "the key's explicit parameters lack the cofactor, which a public key for ECDH must "
            "have: convert it with `openssl ec -pubin -param_enc named_curve`"
        )
    return curve
