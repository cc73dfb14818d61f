"""Reads Wycheproof's schemas, and settles the cases that they leave open."""

import hashlib
import re
from collections.abc import Iterator
from typing import Any

from replay.cases import ERROR, Case, Malformed, check_fields, check_hex, one_of, resembled, unknown

CURVES = {"curve25519": "x25519", "secp256r1": "p256"}
HASHES = {f"SHA-{bits}": f"sha{bits}" for bits in (224, 256, 384, 512)}
SIGNATURE_FORMATS = {"EcdsaVerify": "der", "EcdsaP1363Verify": "raw"}
KEY_FORMATS = {
    "XdhComp": ("raw", "raw"),
    "XdhAsnComp": ("der", "der"),
    "XdhPemComp": ("pem", "pem"),
    "EcdhEcpointTest": ("number", "raw"),
    "EcdhTest": ("number", "der"),
    "EcdhPemTest": ("pem", "pem"),
}
KEY_COPIES = ("publicKeyDer", "publicKeyPem", "publicKeyJwk")
RESULTS = ("valid", "invalid", "acceptable")

# Of the open cases, these must be refused. A key with a bad encoding may be, since some are BER,
# which keys may have; if it is read, the secret must be right. All others must be accepted.
REFUSED_FLAGS = {"ZeroSharedSecret", "UnnamedCurve"}
ENCODING_FLAGS = {"InvalidAsn", "InvalidPem"}

# A group is skipped only for one of these names, so that a misspelt one cannot hide it.
FOREIGN_TYPES = re.compile(
    r"(Aead|Daead|IndCpa|Mac|MacWithIv|Hkdf|Keywrap|Pbkdf|Pbe|Primality|EcCurve|EcdhWebcrypto)Test"
    r"|(Dsa|DsaP1363|Eddsa|EcdsaBitcoin)Verify|XdhJwkComp|(Rsa|MlDsa|MLKEM|Fpe|Bls)\w+"
)
FOREIGN_CURVES = re.compile(
    r"curve448|secp(160[kr]1|160r2|(192|224)[kr]1|256k1|384r1|521r1)|sect(283|409|571)[kr]1"
    r"|brainpoolP(224|256|320|384|512)[rt]1|FRP256v1"
)
FOREIGN_HASHES = re.compile(r"SHA-1|SHA-512/2(24|56)|SHA3-(224|256|384|512)|SHAKE(128|256)")


def _word(what: str, word: Any, ours: Any, foreign: re.Pattern[str]) -> str:
    return word if foreign.fullmatch(str(word)) else one_of(what, word, ours)


def _key(role: str, key_format: str, text: str) -> dict[str, str]:
    if key_format == "pem":
        return {f"{role}_file": text.encode().hex()}
    check_hex(repr(role), text)
    if key_format == "number":
        return {role: f"{int(text, 16):064x}"}
    return {role if key_format == "raw" else f"{role}_file": text}


def _flags(test: dict[str, Any], notes: dict[str, Any]) -> set[str]:
    """A file's notes declare its flags."""
    deciding = REFUSED_FLAGS | ENCODING_FLAGS
    flags = set(test.get("flags", ()))
    for flag in sorted(flags - deciding):
        if resembled(flag, deciding, 0.85):
            raise unknown("flag", flag, deciding)
        if notes:
            one_of("flag", flag, notes)
    return flags


def _case(name: str, test: Any, group: Any, notes: dict[str, Any]) -> Case:
    if "type" not in group:
        check_fields(group, ("type", "tests"))
    kind = _word("type", group["type"], SIGNATURE_FORMATS | KEY_FORMATS, FOREIGN_TYPES)
    if FOREIGN_TYPES.fullmatch(kind):
        return Case(name, kind, group.get("curve", "any curve"))
    is_signature = kind in SIGNATURE_FORMATS
    if is_signature:
        check_fields(group, ("type", "tests", "sha", "publicKey"), KEY_COPIES)
        check_fields(group["publicKey"], ("curve", "uncompressed"))
    else:
        check_fields(group, ("type", "tests", "curve"))
    curve = (group["publicKey"] if is_signature else group)["curve"]
    curve = CURVES.get(_word("curve", curve, CURVES, FOREIGN_CURVES), curve)
    inputs = ("msg", "sig") if is_signature else ("private", "public", "shared")
    check_fields(test, ("tcId", "result", *inputs), ("comment", "flags"))
    result, flags = one_of("result", test["result"], RESULTS), _flags(test, notes)
    refused = REFUSED_FLAGS | ENCODING_FLAGS if is_signature else REFUSED_FLAGS
    valid = result == "valid" or (result == "acceptable" and not flags & refused)
    if not is_signature:
        keys = _key("private", KEY_FORMATS[kind][0], test["private"])
        keys |= _key("public", KEY_FORMATS[kind][1], test["public"])
        may_refuse = result == "acceptable" and bool(flags & ENCODING_FLAGS)
        return Case(name, "ecdh", curve, keys, test["shared"] if valid else ERROR, may_refuse)
    if (sha := _word("sha", group["sha"], HASHES, FOREIGN_HASHES)) not in HASHES:
        return Case(name, f"{kind} {sha}", curve)
    check_hex("'msg'", test["msg"])
    signed = {
        "public": group["publicKey"]["uncompressed"],
        "digest": hashlib.new(HASHES[sha], bytes.fromhex(test["msg"])).hexdigest(),
        "signature": test["sig"],
        "format": SIGNATURE_FORMATS[kind],
    }
    return Case(name, "ecdsa_verify", curve, signed, valid)


def read(document: dict[str, Any]) -> Iterator[Case]:
    check_fields(document, ("testGroups",), ("notes",))
    for group in document["testGroups"]:
        if "tests" not in group:
            check_fields(group, ("type", "tests"))
        for test in group["tests"]:
            name = f"tcId {test.get('tcId')} ({test.get('comment', '')})"
            try:
                yield _case(name, test, group, document.get("notes", {}))
            except Malformed as error:
                yield Case(name, fault=str(error))
