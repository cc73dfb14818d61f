"""Writes the multiples of the Edwards base point, and the header that lays them out."""

from pathlib import Path

from curves import P25519 as P
from output import DIRECTORY, header, source, write

DECLARATIONS = """
#include <stdint.h>

/* The multiples of edwards25519's base point B that key generation adds up: 48 KiB.
 * A scalar has four quarters of 16 digits each, and a digit is at most 8 in size. */
enum { EDWARDS_QUARTERS = 4, EDWARDS_STEPS = 16, EDWARDS_MULTIPLES = 8 };

/* An entry is (y + x) / 2, (y - x) / 2 and d x y, each in four words from the least significant. */
enum { EDWARDS_PARTS = 3, EDWARDS_WORDS = 4 };

/* The rows for digit i of each quarter, word by word side by side. Multiple j of quarter q is the
 * entry of (j + 1) * 16^(16 q + i) * B. */
typedef struct {
  _Alignas(32) uint64_t word[EDWARDS_MULTIPLES][EDWARDS_PARTS][EDWARDS_WORDS][EDWARDS_QUARTERS];
} edwards_rows;

extern const edwards_rows pv_edwards_table[EDWARDS_STEPS];
"""
QUARTERS = 4
STEPS = 16
MULTIPLES = 8

Point = tuple[int, int]

D = -121665 * pow(121666, -1, P) % P
BASE = (0x216936D3CD6E53FEC0A4E231FDD6DC5C692CC7609525A7B2C9562D608F25D51A, 4 * pow(5, -1, P) % P)


def add(first: Point, second: Point) -> Point:
    """The sum of any two points."""
    (x1, y1), (x2, y2) = first, second
    cross = D * x1 * x2 * y1 * y2
    x = (x1 * y2 + y1 * x2) * pow(1 + cross, -1, P)
    y = (y1 * y2 + x1 * x2) * pow(1 - cross, -1, P)
    return x % P, y % P


def entry(point: Point) -> list[int]:
    """The three numbers that the table holds for a point."""
    x, y = point
    half = (P + 1) // 2
    return [(y + x) * half % P, (y - x) * half % P, D * x * y % P]


def rows() -> list[list[Point]]:
    """Row i holds 1 to 8 times 16^i times the base point."""
    result, base = [], BASE
    for _ in range(QUARTERS * STEPS):
        row = [base]
        while len(row) < MULTIPLES:
            row.append(add(row[-1], base))
        result.append(row)
        base = add(row[-1], row[-1])
    return result


def interleaved(numbers: tuple[int, ...]) -> str:
    """One number for each quarter, as a C array: by word, then by quarter."""
    words = (", ".join(f"0x{n >> 64 * i & 2**64 - 1:016x}" for n in numbers) for i in range(4))
    return "{" + ", ".join(f"{{{word}}}" for word in words) + "}"


def outputs() -> dict[Path, str]:
    """Each generated file with its text."""
    lines = [
        '#include "generated/edwards_table.h"',
        "",
        "const edwards_rows pv_edwards_table[EDWARDS_STEPS] = {",
    ]
    table = rows()
    for step in range(STEPS):
        lines.append(f"{{{{ /* 16^i B for i = {step} modulo {STEPS} */")
        for points in zip(*table[step::STEPS], strict=True):
            coordinates = map(interleaved, zip(*map(entry, points), strict=True))
            lines.append("{" + ",\n ".join(coordinates) + "},")
        lines.append("}},")
    files = {DIRECTORY / "edwards_table.c": source(__file__, "\n".join([*lines, "};"]))}
    return files | header(__file__, "edwards_table.h", DECLARATIONS)


if __name__ == "__main__":
    write(outputs())
