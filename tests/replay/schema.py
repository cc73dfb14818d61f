"""Reads our own schema, which docs/testing.md describes."""

from collections.abc import Iterator
from typing import Any

from replay.cases import ERROR, Case, Malformed, check_fields, check_hex, one_of, unknown

CURVES = ("x25519", "p256", "sm2")
INPUTS = {
    "public_key": "private",
    "ecdh": "private public",
    "x25519_iterate": "k u iterations",
    "sm3": "message",
    "decode_point": "point",
    "scalar_mult": "scalar point",
    "double_scalar_mult": "u p v q",
    "ecdsa_sign": "private digest hash format",
    "ecdsa_verify": "public digest signature format",
    "sm2_sign": "private k format",
    "sm2_verify": "public signature format",
    "sm2_encrypt": "public message k layout",
    "sm2_decrypt": "private ciphertext layout",
    "sm2_exchange": "role private ephemeral id peer_public peer_ephemeral peer_id length",
}
WORDS = {
    "hash": ("sha224", "sha256", "sha384", "sha512"),
    "format": ("raw", "der"),
    "layout": ("c1c3c2", "c1c2c3", "c1c3c2_bare", "c1c2c3_bare", "der"),
    "role": ("initiator", "responder"),
}
NUMBERS = ("iterations", "length")
COMMON, REMARKS = ("name", "op", "curve", "expect"), ("kind", "source")
EXCHANGE_RESULTS = ("key", "sa", "sb")

# A case is skipped only for one of these names, so that a misspelt one cannot hide it.
FOREIGN_CURVES = ("x448", "ed25519", "ed448", "p192", "p224", "p384", "p521", "secp256k1")
FOREIGN_OPS = [
    f"{scheme}_{verb}"
    for scheme in ("ed25519", "ed448", "eddsa", "rsa", "schnorr")
    for verb in ("sign", "verify")
]


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def _word(what: str, word: Any, ours: Any, foreign: Any) -> str:
    return word if word in foreign else one_of(what, word, ours)


def _expectation(op: str, expect: Any) -> Any:
    if _lower(expect) == ERROR:
        return ERROR
    if op.endswith("_verify"):
        if not isinstance(expect, bool):
            raise Malformed(f'"expect" is true, false or "error", not {expect!r}')
        return expect
    if op == "sm2_exchange" and isinstance(expect, dict):
        check_fields(expect, EXCHANGE_RESULTS)
        for name in EXCHANGE_RESULTS:
            check_hex(repr(name), expect[name])
        return {name: expect[name].lower() for name in EXCHANGE_RESULTS}
    if op == "sm2_exchange":
        raise unknown("result", expect, [ERROR])
    check_hex('"expect" is not "error", and', expect)
    return expect.lower()


def _inputs(op: str, case: dict[str, Any]) -> dict[str, Any]:
    names, optional = INPUTS[op].split(), [*REMARKS, *WORDS]
    if op in ("sm2_sign", "sm2_verify"):
        names += ["digest"] if "digest" in case else ["id", "message"]
        optional += ["digest", "id", "message"]
    check_fields(case, [*COMMON, *names], optional)
    inputs = {name: case[name] for name in names}
    for name in names:
        if name in NUMBERS and (type(case[name]) is not int or case[name] < 0):
            raise Malformed(f"{name!r} is not a count: {case[name]!r}")
        if name not in NUMBERS and name not in WORDS:
            check_hex(repr(name), case[name])
    for name in WORDS.keys() & case.keys():
        if name in names or _lower(case[name]) != "sha1":  # Any hash's digest can be verified.
            inputs[name] = one_of(name, _lower(case[name]), WORDS[name])
    return inputs


def _case(case: Any) -> Case:
    if not isinstance(case, dict) or not case.keys() >= set(COMMON):
        check_fields(case, COMMON, [*REMARKS, *" ".join(INPUTS.values()).split()])
    op = _word("op", case["op"], INPUTS, FOREIGN_OPS)
    curve = _word("curve", case["curve"], CURVES, FOREIGN_CURVES)
    if op in FOREIGN_OPS:
        return Case(case["name"], op, curve)
    return Case(case["name"], op, curve, _inputs(op, case), _expectation(op, case["expect"]))


def read(document: dict[str, Any]) -> Iterator[Case]:
    check_fields(document, ("schema", "cases"))
    if document["schema"] != 1:
        raise Malformed(f"its schema is {document['schema']!r}, not 1")
    for number, case in enumerate(document["cases"], 1):
        try:
            yield _case(case)
        except Malformed as error:
            name = case.get("name") if isinstance(case, dict) else None
            yield Case(name or f"case {number}", fault=str(error))
