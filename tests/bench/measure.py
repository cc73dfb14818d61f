"""One operation: its inputs, the check that all rows agree, and the interleaved timing."""

import random
from functools import cache
from typing import Any

from bench.contenders import KERNEL_OPERATIONS, Row, ffi, load
from support.library import Length, Out, Refused, library, sized, using_kernels

BURST_MICROSECONDS = 300
CHECKED_INPUTS = 8
CHECKED_BATCHES = 2
TURN_MICROSECONDS = 5000  # a row whose burst is longer sits out some rounds
DEFAULT_ID = b"1234567812345678"


class Disagreement(Exception):
    """A row failed, or gave another output than the rest."""


@cache
def _timer() -> Any:
    return load("timer")


def _curve(op: str) -> str:
    return op.partition("_")[0].replace("montgomery", "x25519")


def _is_batch(op: str) -> bool:
    return op.endswith("_batch")


def _public_key(curve: str, private_key: bytes) -> Any:
    if curve == "x25519":
        return library().x25519_public_key(Out(32), private_key)
    return getattr(library(), f"{curve}_base_mult")(Out(65), Length(), private_key)


def _digest_arguments(curve: str, digest: bytes) -> tuple[Any, ...]:
    return sized(digest) if curve == "p256" else (digest,)


def _sm2_digest(public_key: Any, message: Any) -> Any:
    arguments = (*sized(bytes(public_key)), *sized(DEFAULT_ID), *sized(bytes(message)))
    return library().sm2_digest(Out(32), *arguments)


def _add_signatures(data: Any, op: str) -> None:
    """Sign each item's message: with its own key in a batch, and otherwise with the one key."""
    curve = _curve(op)
    sign = getattr(library(), f"{curve}_sign_digest")
    for i, signature in enumerate(data.signatures):
        digest = bytes(data.batch_messages[i])
        if curve == "sm2":
            digest = _sm2_digest(data.batch_public_keys[i], digest)
        signature.digest = data.batch_digests[i] = digest
        key = bytes(data.batch_scalars[i] if _is_batch(op) else data.private_key)
        raw = sign(Out(64), key, *_digest_arguments(curve, digest))
        signature.der, signature.der_len = sized(library().signature_to_der(Out(72), Length(), raw))


def inputs(op: str) -> Any:
    """The bench_data of an operation."""
    rng, curve, data = random.Random(op), _curve(op), ffi.new("bench_data *")
    data.message = rng.randbytes(len(data.message))
    if curve not in ("x25519", "p256", "sm2"):
        return data
    # Clamped as for X25519, so that montgomery_mult gives what X25519 does.
    private_key = (rng.getrandbits(251) << 3 | 1 << 254).to_bytes(32, "little")
    data.private_key, data.public_key = private_key, _public_key(curve, private_key)
    data.point, data.point2 = (_public_key(curve, rng.randbytes(32)) for _ in range(2))
    peers = data.batch_us if curve == "x25519" else data.batch_points
    for i in range(len(peers)):
        data.batch_scalars[i] = key = rng.randbytes(32)
        data.batch_public_keys[i] = _public_key(curve, key)
        data.batch_messages[i] = rng.randbytes(32)
        peers[i] = _public_key(curve, rng.randbytes(32))
    if {"sign", "verify"} & set(op.split("_")):
        _add_signatures(data, op)
    return data


def _run(row: Row, data: Any, start: int, calls: int) -> float:
    if row.tier:
        library().tier_set(row.tier.encode())
    with using_kernels({KERNEL_OPERATIONS[row.op]: row.kernel} if row.kernel else {}):
        return float(_timer().bench_time(row.pointer, data, start, calls))


def _are_signatures(op: str, output: bytes, data: Any) -> bool:
    """Whether the output is a valid signature in DER for each item, one after another."""
    signed = [(data.public_key, data.signature.digest)]
    if _is_batch(op):
        signed = list(zip(data.batch_public_keys, data.batch_digests, strict=True))
    elif op == "sm2_sign_message":
        signed = [(data.public_key, _sm2_digest(data.public_key, data.scalar))]
    verify = getattr(library(), f"{_curve(op)}_verify_digest_vartime")
    try:
        for key, digest in signed:
            length = 2 + int.from_bytes(output[1:2], "big")
            raw = library().signature_from_der(Out(64), *sized(output[:length]))
            verify(raw, *sized(bytes(key)), *_digest_arguments(_curve(op), bytes(digest)))
            output = output[length:]
    except Refused:
        return False
    return not output


def _output(row: Row, data: Any, index: int) -> bytes:
    """What a row makes of an input, or nothing if it fails. Random signatures are verified."""
    data.first, data.out_len, data.out = index == 0, 0, bytes(len(data.out))
    _run(row, data, index, 1)
    output = bytes(data.out)[: data.out_len]
    if "sign" not in row.op.split("_"):
        return output
    return b"valid signatures" if _are_signatures(row.op, output, data) else b""


def check(rows: list[Row], data: Any) -> None:
    """Raise Disagreement unless every row succeeds and gives what the first does."""
    for index in range(CHECKED_BATCHES if _is_batch(rows[0].op) else CHECKED_INPUTS):
        outputs = [_output(row, data, index) for row in rows]
        for row, output in zip(rows, outputs, strict=True):
            who = f"{row.op}: {row.name}" + (f" on {row.tier}" if row.tier else "")
            who += f" with {row.kernel}" if not row.is_default else ""
            if not output:
                raise Disagreement(f"{who} failed")
            if output != outputs[0]:
                raise Disagreement(f"{who} gave {output.hex()}, not {outputs[0].hex()}")


def best_times(rows: list[Row], data: Any, rounds: int) -> list[float]:
    """Microseconds an item for each row: the best of bursts taken in turn, on equal inputs."""
    best = [_run(row, data, 0, 1) for row in rows]
    calls = max(1, round(BURST_MICROSECONDS / min(best)))
    pauses = [1 + int(time * calls / TURN_MICROSECONDS) for time in best]
    for turn in range(rounds):
        # In changing order, since wide vectors lower some CPUs' clock for the next row too.
        for i, row in random.Random(turn).sample(list(enumerate(rows)), len(rows)):
            if turn % pauses[i] == 0:
                time = _run(row, data, turn * calls, calls)
                best[i] = min(best[i], time) if turn else time
    items = len(data.batch_scalars) if _is_batch(rows[0].op) else 1
    return [time / items for time in best]
