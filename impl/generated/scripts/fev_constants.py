"""Writes the constants of each lane-wise field, which field/fev.h describes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from curves import CURVES, Curve
from output import header, listed, macro, write


@dataclass(frozen=True)
class Layout:
    """Limbs of one radix, with the largest value of each in a tight and in a loose element."""

    bits: int
    tight: list[int]
    loose: list[int]

    @property
    def name(self) -> str:
        """As in 9x29."""
        return f"{len(self.tight)}x{self.bits}"

    @property
    def factor(self) -> int:
        """Montgomery's R."""
        return 1 << (self.bits * len(self.tight))

    def limbs(self, value: int) -> list[int]:
        """The limbs of a value below R, least significant first."""
        return [(value >> self.bits * i) % (1 << self.bits) for i in range(len(self.tight))]

    def weigh(self, limbs: Sequence[int]) -> int:
        """The number that limbs stand for."""
        return sum(limb << self.bits * i for i, limb in enumerate(limbs))

    def bias(self, p: int, floors: Sequence[int]) -> list[int]:
        """The least multiple of p that can be spelt with no limb below its floor."""
        return [a + b for a, b in zip(floors, self.limbs(-self.weigh(floors) % p), strict=True)]


NARROW = Layout(
    bits=29,
    tight=[2**29 + 2**12] * 8 + [2**25 + 2**12],
    loose=[3 * 2**29 + 2**13] * 7 + [2**29 + 2**12, 5 * 2**24 + 2**13],
)
WIDE = Layout(
    bits=52,
    tight=[2**52 - 1] * 4 + [2**49 - 2**17 - 4],
    loose=[2**52 - 1] * 4 + [2**50 - 2**18],
)


def gap_terms(p: int) -> list[tuple[int, int]]:
    """2^256 - p as a sum of signed powers of two: the exponent and the sign of each."""
    terms, rest = [], 2**256 - p
    for exponent in range(256):
        if rest % 2:
            terms.append((exponent, 2 - rest % 4))
            rest -= terms[-1][1]
        rest //= 2
    return terms


def element(limbs: Sequence[int]) -> str:
    """An element that has the same limbs in every lane."""
    return "{" + listed([f"FEV_LIMB({limb:#x})" for limb in limbs], 3) + "}"


def reduction(p: int, layout: Layout) -> dict[str, str]:
    """The digits of p + 1, and what the columns need on account of a negative one."""
    # Below 2^224, a run of ones is cheaper as the difference of two powers of two.
    digits = layout.limbs(2**256 - 2**224)
    for exponent, sign in gap_terms(p)[1:-1]:
        digits[exponent // layout.bits] -= sign << exponent % layout.bits
    owed = -min(digits)
    if layout is NARROW:
        bias = layout.bias(p, [owed << 29] * 9)
    else:  # digit 1 is the negative one, and each complement adds it 2^52 - 1 times
        bias = layout.limbs(-(owed << 52) * (layout.factor - 1) % p)
    return {
        "DIGITS": listed([f"{digit:#x}" for digit in digits], 5),
        "COLUMN_BIAS": element(bias),
        "COLUMN_BIAS_TYPE": "volatile fev" if owed else "fev",
    }


def constants(curve: Curve, layout: Layout) -> str:
    """The macros of one curve in one layout."""
    p, r, limbs = curve.p, layout.factor, layout.limbs
    floors = [20 * max(layout.loose)] * (len(layout.loose) - 1) + [16 * layout.loose[-1]]
    values = {
        "ONE": element(limbs(r % p)),
        "R": element(limbs(r * r % p)),
        "CURVE_B": element(limbs(curve.b * r % p)),
        "GAP": element(limbs(2**256 - p)),
        "GAP_TERMS": listed([f"{{{exponent}, {sign}}}" for exponent, sign in gap_terms(p)], 4),
        "BIAS": element(layout.bias(p, floors)),
        "TIGHT_BIAS": element(layout.bias(p, layout.tight)),
    } | reduction(p, layout)
    return "\n".join(
        macro(f"FEV_{name}_{layout.name}_{curve.name}", value) for name, value in values.items()
    )


def outputs() -> dict[Path, str]:
    """Each generated file with its text."""
    parts = (constants(curve, layout) for curve in CURVES for layout in (NARROW, WIDE))
    return header(__file__, "fev_constants.h", "\n".join(parts))


if __name__ == "__main__":
    write(outputs())
