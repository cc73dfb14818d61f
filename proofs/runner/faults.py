"""Faults that `make mutants` plants, one at a time, to show that the proofs can fail."""

from typing import NamedTuple


class Fault(NamedTuple):
    name: str
    job: str
    file: str
    right: str  # occurs exactly once in the file
    wrong: str


FAULTS = [
    Fault(
        "dropped-carry",
        "x25519",
        "impl/x25519/fe4_mul.h",
        "upper += middle >> LIMB_BITS;",
        "upper += VEC_SPLAT(0);",
    ),
    Fault(
        "wrong-constant",
        "x25519",
        "impl/x25519/fe4.h",
        "VEC_SPLAT(121665)",
        "VEC_SPLAT(121666)",
    ),
    Fault(
        "swap-ignores-its-bit",
        "x25519",
        "impl/x25519/ladder_batch.h",
        "vec swap = s->swap ^ *bits;",
        "vec swap = s->swap;",
    ),
]
