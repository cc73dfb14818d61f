"""Writes the constants of the 2-way field, which papers/fe2_arithmetic.h describes."""

from collections.abc import Sequence
from pathlib import Path

from curves import CURVES, Curve
from output import header, macro, write

LIMBS = 10
RADIX = 2**26
TIGHT = 2**27 + 2**22


def limbs(value: int) -> list[int]:
    """The ten limbs of a value below 2^260, least significant first."""
    return [value // RADIX**i % RADIX for i in range(LIMBS)]


def bias(p: int) -> list[int]:
    """A multiple of p, spelt with limbs that no tight limb exceeds."""
    floor = TIGHT * sum(RADIX**i for i in range(LIMBS))
    return [TIGHT + limb for limb in limbs(-floor % p)]


def numbers(values: Sequence[int], width: int) -> str:
    """Numbers as a C list."""
    return ", ".join(f"0x{value:0{width}x}" for value in values)


def pairs(values: Sequence[int]) -> str:
    """Ten limbs as the initialiser of an fe2 that has them on both sides."""
    lines = (f"    {{{numbers([*values[i : i + 2]] * 2, 7)}}},\n" for i in range(0, LIMBS, 2))
    return "{{\n" + "".join(lines) + "}}"


def constants(curve: Curve) -> str:
    """The macros of one curve."""
    p = curve.p
    folds = ", ".join(pairs(limbs(RADIX ** (LIMBS + j) % p)) for j in range(LIMBS))
    values = {
        "CURVE_B": pairs(limbs(curve.b)),
        "PRIME": pairs(limbs(p)),
        "GAP": pairs(limbs(2**256 - p)),
        "BIAS": pairs(bias(p)),
        "FOLD": f"{{{folds}}}",
    }
    return "\n".join(macro(f"FE2_{name}_{curve.name}", value) for name, value in values.items())


def outputs() -> dict[Path, str]:
    """Each generated file with its text."""
    return header(__file__, "fe2_constants.h", "\n".join(map(constants, CURVES)))


if __name__ == "__main__":
    write(outputs())
