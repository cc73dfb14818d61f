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
    Fault(
        "ladder-keeps-the-cubes-sign",
        "p256",
        "impl/weierstrass/ladder.h",
        "flip & 1, &s->gap, &other);",
        "1, &s->gap, &other);",
    ),
    Fault(
        "recoding-adds-its-digit",
        "jsf5",
        "impl/weierstrass/jsf5.c",
        "window->u - (uint64_t)entry->du",
        "window->u + (uint64_t)entry->du",
    ),
    Fault(
        "ecdsa-skips-a-range-check",
        "p256",
        "impl/protocol/ecdsa.c",
        "!pv_mod_in_range(r, n) || !pv_mod_in_range(s, n)",
        "!pv_mod_in_range(r, n)",
    ),
    Fault(
        "der-short-form-too-long",
        "der",
        "impl/protocol/der.c",
        "if (length >= LONG_FORM)",
        "if (length > LONG_FORM)",
    ),
    Fault(
        "sm3-wrong-round-constant",
        "hashes",
        "impl/hash/sm3_compress.c",
        "j < 16 ? 0x79cc4519",
        "j < 15 ? 0x79cc4519",
    ),
]
