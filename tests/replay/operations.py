"""Each operation of the vector schema, through the library's public calls."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from replay.batches import Batches
from replay.cases import ERROR, Case
from support.batches import single
from support.inputs import big
from support.library import Length, Out, Refused, library, sized
from support.package import provec as package
from support.protocols import ORDER, number

provec = library()


class Unfit(Exception):
    """An input cannot be passed at all: a key file is refused, or a fixed size is wrong."""


class Inputs:
    """The inputs of a case, as the calls take them."""

    def __init__(self, case: Case, batches: Batches) -> None:
        self.case = case
        self.batches = batches
        self.curve = case.curve

    def __contains__(self, name: str) -> bool:
        return name in self.case.inputs

    def __getitem__(self, name: str) -> bytes:
        return bytes.fromhex(self.case.inputs[name])

    def plain(self, name: str) -> Any:
        return self.case.inputs[name]

    def fixed(self, name: str) -> bytes:
        return _exactly(32, self[name])

    def sized(self, name: str) -> tuple[bytes, int]:
        return sized(self[name])

    def enum(self, prefix: str, name: str) -> Any:
        return getattr(provec.lib, prefix + self.plain(name).upper())

    def call(self, name: str, *arguments: Any) -> Any:
        return getattr(provec, f"{self.curve}_{name}")(*arguments)

    def batched(self, name: str, *item: bytes) -> bytes:
        """Makes a single call, and keeps its answer for the batch call to match."""
        status, output = answer = single(name, item)
        self.batches.add(name, self.case, item, answer)
        if status != "OK":
            raise Refused(f"PROVEC_ERR_{status}", [output])
        return output


def _exactly(size: int, value: bytes) -> bytes:
    if len(value) != size:
        raise Unfit
    return value


def public_key(c: Inputs) -> Any:
    if c.curve == "x25519":
        return c.batched("x25519_public_key", c.fixed("private"))
    return c.call("public_key", Out(65), c.fixed("private"))


def _key(c: Inputs, role: str) -> bytes:
    """A raw key, or the one that the Python package finds in a PEM or DER file."""
    if role in c:
        return c[role]
    try:
        key = getattr(package, f"load_{role}_key")(c[f"{role}_file"])
    except package.Error:
        raise Unfit from None
    if key.curve != c.curve:
        raise Unfit
    return bytes(key.to_bytes())


def ecdh(c: Inputs) -> Any:
    private, public = _exactly(32, _key(c, "private")), _key(c, "public")
    if c.curve == "x25519":
        return c.batched("x25519", private, _exactly(32, public))
    return c.batched(f"{c.curve}_ecdh", private, public)


def x25519_iterate(c: Inputs) -> Any:
    k, u = c.fixed("k"), c.fixed("u")
    for left in reversed(range(c.plain("iterations"))):
        k, u = provec.x25519(Out(32), k, u) if left else c.batched("x25519", k, u), k
    return k


def sm3(c: Inputs) -> Any:
    return provec.sm3(Out(32), *c.sized("message"))


def decode_point(c: Inputs) -> Any:
    with suppress(Refused):  # The batches decode too.
        c.batched(f"{c.curve}_mult", big(1), c["point"])
    return c.call("decode_point", Out(65), *c.sized("point"))


def scalar_mult(c: Inputs) -> Any:
    return c.batched(f"{c.curve}_mult", c.fixed("scalar"), c["point"])


def double_scalar_mult(c: Inputs) -> Any:
    terms = (c.fixed("u"), *c.sized("p"), c.fixed("v"), *c.sized("q"))
    return c.call("double_mult_vartime", Out(65), Length(), *terms)


def _is_der(c: Inputs) -> bool:
    return {"raw": False, "der": True}[c.plain("format")]


def _formatted(c: Inputs, signature: bytes) -> Any:
    return provec.signature_to_der(Out(72), Length(), signature) if _is_der(c) else signature


def _verifies(c: Inputs, verify: Callable[[bytes], object]) -> bool:
    """A malformed signature goes in as zeros, so that a bad key or ID is still an error."""
    try:
        if _is_der(c):
            signature = provec.signature_from_der(Out(64), *c.sized("signature"))
        else:
            signature = _exactly(64, c["signature"])
    except (Refused, Unfit):
        signature = bytes(64)
    try:
        verify(signature)
    except Refused as error:
        if error.status != "PROVEC_ERR_BAD_SIGNATURE":
            raise
        return False
    return True


def _verifies_digest(c: Inputs, digest: bytes) -> bool:
    name = f"{c.curve}_verify_digest_vartime"
    return _verifies(c, lambda signature: c.batched(name, signature, c["public"], digest))


def ecdsa_sign(c: Inputs) -> Any:
    """No batch has RFC 6979, so the one that takes nonces gets the nonce of this signature."""
    d, digest, n = c.fixed("private"), c["digest"], ORDER["p256"]
    signature = provec.p256_sign_digest_rfc6979(
        Out(64), d, *sized(digest), c.enum("PROVEC_HASH_", "hash")
    )
    r, s = number(signature[:32]), number(signature[32:])
    k = big((number(digest[:32]) + r * number(d)) * pow(s, -1, n) % n)
    again = c.batched("hazardous_p256_sign_digest", d, digest, k)
    assert again == signature, "signing with the signature's nonce gave another"
    return _formatted(c, signature)


def ecdsa_verify(c: Inputs) -> Any:
    return _verifies_digest(c, c["digest"])


def _sm2_digest(c: Inputs, public: bytes) -> Any:
    return provec.sm2_digest(Out(32), *sized(public), *c.sized("id"), *c.sized("message"))


def sm2_sign(c: Inputs) -> Any:
    digest = c.fixed("digest") if "digest" in c else _sm2_digest(c, public_key(c))
    signature = c.batched("hazardous_sm2_sign_digest", c.fixed("private"), digest, c.fixed("k"))
    return _formatted(c, signature)


def sm2_verify(c: Inputs) -> Any:
    if "digest" in c:
        return _verifies_digest(c, c.fixed("digest"))
    inputs = (c["public"], c["id"], c["message"])
    verdict = _verifies(c, lambda signature: c.batched("sm2_verify_vartime", signature, *inputs))
    by_digest = _verifies_digest(c, _sm2_digest(c, c["public"]))
    assert by_digest == verdict, "the message and its digest got different verdicts"
    return verdict


def sm2_encrypt(c: Inputs) -> Any:
    room = len(c["message"]) + provec.lib.PROVEC_SM2_MAX_OVERHEAD_BYTES
    output = (Out(room), Length(), room, c.enum("PROVEC_SM2_", "layout"))
    inputs = (*c.sized("public"), *c.sized("message"), c.fixed("k"))
    return provec.hazardous_sm2_encrypt(*output, *inputs)


def sm2_decrypt(c: Inputs) -> Any:
    room = len(c["ciphertext"])
    output = (Out(room), Length(), room, c.enum("PROVEC_SM2_", "layout"))
    return provec.sm2_decrypt(*output, c.fixed("private"), *c.sized("ciphertext"))


def sm2_exchange(c: Inputs) -> Any:
    """The library gives only its own confirmation, so the peer's counts if it is accepted."""
    exchange = provec.ffi.new("provec_sm2_exchange *")
    own = (c.enum("PROVEC_SM2_", "role"), c.fixed("private"), *c.sized("id"), c.fixed("ephemeral"))
    provec.hazardous_sm2_exchange_start(exchange, Out(65), *own)
    peer = (*c.sized("peer_public"), *c.sized("peer_ephemeral"), *c.sized("peer_id"))
    length = c.plain("length")
    key, confirmation = provec.sm2_exchange_derive(exchange, Out(length), length, Out(32), *peer)
    ours, theirs = ("sa", "sb") if c.plain("role") == "initiator" else ("sb", "sa")
    result = {"key": key.hex(), ours: confirmation.hex()}
    if c.case.expect != ERROR:
        provec.sm2_exchange_confirm(exchange, _exactly(32, bytes.fromhex(c.case.expect[theirs])))
        result[theirs] = c.case.expect[theirs]
    return result


OPERATIONS = {
    (operation.__name__, curve): operation
    for curves, operations in {
        ("x25519", "p256", "sm2"): (public_key, sm3, ecdh),
        ("p256", "sm2"): (decode_point, scalar_mult, double_scalar_mult),
        ("x25519",): (x25519_iterate,),
        ("p256",): (ecdsa_sign, ecdsa_verify),
        ("sm2",): (sm2_sign, sm2_verify, sm2_encrypt, sm2_decrypt, sm2_exchange),
    }.items()
    for operation in operations
    for curve in curves
}


def kernel_operation(case: Case) -> str | None:
    """The operation among whose kernels the single calls of a case choose, if any."""
    if case.curve == "x25519":
        return {"public_key": "x25519_keygen", "sm3": None}.get(case.op, "x25519")
    if case.op in ("ecdh", "scalar_mult", "sm2_encrypt", "sm2_decrypt", "sm2_exchange"):
        return "mult"
    if case.op == "double_scalar_mult":
        return "double_mult"
    return "verify" if case.op.endswith("_verify") else None


def failure(case: Case, batches: Batches) -> str | None:
    """Why a case fails on the current tier and kernels, or None if it passes."""
    try:
        result = OPERATIONS[case.op, case.curve](Inputs(case, batches))
        shown = result = result.hex() if isinstance(result, bytes) else result
    except Refused as error:
        if any(map(any, error.outputs)):
            return f"{error.status} left output behind"
        result, shown = ERROR, error.status
    except Unfit:
        result, shown = ERROR, "a refused key file or an input of the wrong size"
    except AssertionError as error:
        return str(error)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        return f"the case is malformed: {error!r}"
    if case.may_refuse and result == ERROR:
        return None
    return None if result == case.expect else f"expected {case.expect}, got {shown}"
