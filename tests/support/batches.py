"""Each batch call beside its single call, on the same items.

An item is the inputs of the single call, as bytes and without their lengths. Both give an answer
for it: the name of its status without the prefix, and its output.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from support.library import Items, Length, Library, Out, Refused, Words, library

Item = tuple[bytes | None, ...]
Answer = tuple[str, bytes]
FIXED, SIZED, SHARED = range(3)  # a batch takes a shared input once, for all its items


@dataclass(frozen=True)
class Call:
    operation: str  # whose kernels the batch runs on
    out_size: int
    inputs: tuple[int, ...]
    has_lengths: bool = False
    has_statuses: bool = True


CALLS = {
    "x25519": Call("x25519_batch", 32, (FIXED, FIXED)),
    "x25519_public_key": Call("x25519_keygen", 32, (FIXED,), has_statuses=False),
    "sm2_digest": Call("batch", 32, (SIZED, SIZED, SIZED)),
    "sm2_sign": Call("batch", 64, (FIXED, SIZED, SIZED)),
    "sm2_key_sign": Call("batch", 64, (SHARED, SIZED)),
    "sm2_verify_vartime": Call("batch", 0, (FIXED, SIZED, SIZED, SIZED)),
    "sm2_key_verify_vartime": Call("batch", 0, (FIXED, SHARED, SIZED)),
}
for curve, digest in (("p256", SIZED), ("sm2", FIXED)):
    CALLS[f"{curve}_ecdh"] = Call("batch", 32, (FIXED, SIZED))
    CALLS[f"{curve}_key_ecdh"] = Call("batch", 32, (SHARED, SIZED))  # singly, on two objects
    CALLS[f"{curve}_mult"] = Call("batch", 65, (FIXED, SIZED), has_lengths=True)
    CALLS[f"{curve}_sign_digest"] = Call("batch", 64, (FIXED, digest))
    CALLS[f"hazardous_{curve}_sign_digest"] = Call("batch", 64, (FIXED, digest, FIXED))
    CALLS[f"{curve}_verify_digest_vartime"] = Call("batch", 0, (FIXED, SIZED, digest))
    CALLS[f"{curve}_key_sign_digest"] = Call("batch", 64, (SHARED, digest))
    CALLS[f"{curve}_key_verify_digest_vartime"] = Call("batch", 0, (FIXED, SHARED, digest))


def batch_name(name: str) -> str:
    return name.replace("_vartime", "_batch_vartime") if "_vartime" in name else f"{name}_batch"


def _short(status: str) -> str:
    return status.removeprefix("PROVEC_").removeprefix("ERR_")


def single_arguments(name: str, item: Item) -> list[Any]:
    call = CALLS[name]
    arguments: list[Any] = [Out(call.out_size)] * bool(call.out_size)
    arguments += [Length()] * call.has_lengths
    for kind, value in zip(call.inputs, item, strict=True):
        arguments += [value, 1 if value is None else len(value)] if kind == SIZED else [value]
    return arguments


def single(name: str, item: Item, provec: Library | None = None) -> Answer:
    try:
        return "OK", getattr(provec or library(), name)(*single_arguments(name, item)) or b""
    except Refused as error:
        return _short(error.status), b"".join(error.outputs)


def batch_arguments(name: str, items: Sequence[Any]) -> list[Any]:
    call, count = CALLS[name], len(items)
    arguments: list[Any] = [Out(call.out_size * count)] * bool(call.out_size)
    arguments += [Words(count)] * (call.has_lengths + call.has_statuses)
    for i, kind in enumerate(call.inputs):
        column = [item[i] for item in items]
        if kind == SHARED:
            assert len(set(column)) <= 1, "the items do not share their key"
            arguments.append(next(iter(column), None))
        else:
            arguments.append(Items(column) if kind == SIZED else b"".join(column))
    return [*arguments, count]


def batch(name: str, items: Sequence[Item], provec: Library | None = None) -> list[Answer]:
    """Also checks what the call returns, and that an output is zero past its length."""
    call, count = CALLS[name], len(items)
    try:
        result = getattr(provec or library(), batch_name(name))(*batch_arguments(name, items))
        returned, outputs = "OK", list(result) if isinstance(result, tuple) else [result]
    except Refused as error:
        returned, outputs = _short(error.status), error.outputs
    numbers = outputs.pop() if call.has_statuses else [0] * count
    lengths = outputs.pop() if call.has_lengths else [call.out_size] * count
    assert returned == ("BATCH_ITEM" if any(numbers) else "OK"), f"the batch returned {returned}"
    data, answers = b"".join(outputs), []
    for i, (number, length) in enumerate(zip(numbers, lengths, strict=True)):
        out = data[call.out_size * i : call.out_size * (i + 1)]
        assert not any(out[length:]), f"item {i} has output past its length"
        answers.append((_short(library().status_name(number)), out[:length]))
    return answers
