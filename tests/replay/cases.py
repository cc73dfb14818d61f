"""Reads our own schema and Wycheproof's into one form."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ERROR = "error"

WYCHEPROOF_CURVES = {"curve25519": "x25519", "secp256r1": "p256"}
WYCHEPROOF_HASHES = {f"SHA-{bits}": f"sha{bits}" for bits in (224, 256, 384, 512)}
SIGNATURE_FORMATS = {"EcdsaVerify": "der", "EcdsaP1363Verify": "raw"}
KEY_FORMATS = {
    "XdhComp": ("raw", "raw"),
    "XdhAsnComp": ("der", "der"),
    "XdhPemComp": ("pem", "pem"),
    "EcdhEcpointTest": ("number", "raw"),
    "EcdhTest": ("number", "der"),
    "EcdhPemTest": ("pem", "pem"),
}
# Of the cases that Wycheproof leaves open, these must be refused and all others accepted.
REFUSED_FLAGS = {"ZeroSharedSecret", "InvalidAsn", "InvalidPem", "UnnamedCurve"}


@dataclass(frozen=True)
class Case:
    """`inputs` and `expect` are as in our schema, where bytes are hex."""

    name: str
    op: str
    curve: str
    inputs: dict[str, Any]
    expect: Any


def read(path: Path) -> list[Case]:
    """The cases of a file. Raises ValueError, KeyError or TypeError if it is malformed."""
    document = json.loads(path.read_bytes())
    if "testGroups" in document:
        return [case for group in document["testGroups"] for case in _wycheproof(group)]
    if "schema" not in document or document["schema"] != 1:
        raise ValueError('it has neither "schema": 1 nor Wycheproof\'s "testGroups"')
    return [Case(c["name"], c["op"], c["curve"], c, _lower(c["expect"])) for c in document["cases"]]


def _lower(expect: Any) -> Any:
    if isinstance(expect, dict):
        return {key: value.lower() for key, value in expect.items()}
    return expect.lower() if isinstance(expect, str) else expect


def _wycheproof(group: dict[str, Any]) -> Iterator[Case]:
    kind = group["type"]
    curve = group.get("publicKey", group).get("curve", "")
    curve = WYCHEPROOF_CURVES.get(curve, curve)
    for test in group["tests"]:
        name = f"tcId {test['tcId']} ({test['comment']})"
        valid = test["result"] == "valid" or (
            test["result"] == "acceptable" and REFUSED_FLAGS.isdisjoint(test["flags"])
        )
        if kind in SIGNATURE_FORMATS and group["sha"] in WYCHEPROOF_HASHES:
            digest = hashlib.new(WYCHEPROOF_HASHES[group["sha"]], bytes.fromhex(test["msg"]))
            inputs = {
                "public": group["publicKey"]["uncompressed"],
                "digest": digest.hexdigest(),
                "signature": test["sig"],
                "format": SIGNATURE_FORMATS[kind],
            }
            yield Case(name, "ecdsa_verify", curve, inputs, valid)
        elif kind in KEY_FORMATS:
            inputs = _key("private", KEY_FORMATS[kind][0], test["private"])
            inputs |= _key("public", KEY_FORMATS[kind][1], test["public"])
            yield Case(name, "ecdh", curve, inputs, test["shared"] if valid else ERROR)
        else:
            yield Case(name, f"{kind} {group.get('sha', '')}".strip(), curve, {}, None)


def _key(role: str, key_format: str, text: str) -> dict[str, str]:
    match key_format:
        case "raw":
            return {role: text}
        case "number":
            return {role: f"{int(text, 16):064x}"}
        case "der":
            return {f"{role}_file": text}
        case _:
            return {f"{role}_file": text.encode().hex()}
