"""One operation: its inputs, the check that all rows agree, and the interleaved timing."""

import random
from functools import cache
from typing import Any

from bench.contenders import Row, ffi, load
from support.library import Length, Out, Refused, library, sized

BURST_MICROSECONDS = 300
CHECKED_INPUTS = 8


class Disagreement(Exception):
    """A row failed, or gave another output than the rest."""


@cache
def _timer() -> Any:
    return load("timer")


def _public_key(curve: str, private_key: bytes) -> Any:
    if curve == "x25519":
        return library().x25519_public_key(Out(32), private_key)
    return getattr(library(), f"{curve}_base_mult")(Out(65), Length(), private_key)


def _digest_arguments(curve: str, digest: bytes) -> tuple[Any, ...]:
    return sized(digest) if curve == "p256" else (digest,)


def inputs(op: str) -> Any:
    """The bench_data of an operation."""
    rng = random.Random(op)
    curve, _, action = op.partition("_")
    data = ffi.new("bench_data *")
    data.message = rng.randbytes(len(data.message))
    if curve in ("x25519", "p256", "sm2"):
        data.private_key = private_key = rng.randbytes(32)
        data.public_key = _public_key(curve, private_key)
        data.point, data.point2 = (_public_key(curve, rng.randbytes(32)) for _ in range(2))
    if curve == "x25519":
        data.batch_scalars = [rng.randbytes(32) for _ in data.batch_scalars]
        data.batch_points = [_public_key(curve, rng.randbytes(32)) for _ in data.batch_points]
    if action in ("sign", "verify"):
        sign = getattr(library(), f"{curve}_sign_digest")
        for signature in data.signatures:
            signature.digest = digest = rng.randbytes(32)
            raw = sign(Out(64), private_key, *_digest_arguments(curve, digest))
            der = library().signature_to_der(Out(72), Length(), raw)
            signature.der, signature.der_len = sized(der)
    return data


def _run(row: Row, data: Any, start: int, calls: int) -> float:
    if row.tier:
        library().tier_set(row.tier.encode())
    return float(_timer().bench_time(row.pointer, data, start, calls))


def _output(row: Row, data: Any, index: int) -> bytes:
    """What a row makes of an input, or nothing if it fails. Random signatures are verified."""
    data.first, data.out_len, data.out = index == 0, 0, bytes(len(data.out))
    _run(row, data, index, 1)
    output = bytes(data.out)[: data.out_len]
    curve, _, action = row.op.partition("_")
    if action != "sign":
        return output
    try:
        getattr(library(), f"{curve}_verify_digest_vartime")(
            library().signature_from_der(Out(64), *sized(output)),
            *sized(bytes(data.public_key)),
            *_digest_arguments(curve, bytes(data.signature.digest)),
        )
    except Refused:
        return b""
    return b"a valid signature"


def check(rows: list[Row], data: Any) -> None:
    """Raise Disagreement unless every row succeeds and gives what the first does."""
    for index in range(CHECKED_INPUTS):
        outputs = [_output(row, data, index) for row in rows]
        for row, output in zip(rows, outputs, strict=True):
            who = f"{row.op}: {row.name}" + (f" on {row.tier}" if row.tier else "")
            if not output:
                raise Disagreement(f"{who} failed")
            if output != outputs[0]:
                raise Disagreement(f"{who} gave {output.hex()}, not {outputs[0].hex()}")


def best_times(rows: list[Row], data: Any, rounds: int) -> list[float]:
    """Microseconds an item for each row: the best of bursts taken in turn, on equal inputs."""
    fastest = min(_run(row, data, 0, 4) for row in rows)
    calls = max(1, round(BURST_MICROSECONDS / fastest))
    bursts = [[_run(row, data, turn * calls, calls) for row in rows] for turn in range(rounds)]
    items = len(data.batch_scalars) if rows[0].op.endswith("_batch") else 1
    return [min(times) / items for times in zip(*bursts, strict=True)]
