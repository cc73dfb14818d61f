"""Writes each curve's table of multiples of G, and the header that describes it."""

from pathlib import Path

from curves import CURVES, Curve
from output import DIRECTORY, header, source, words, write

DECLARATIONS = """
#include <stdint.h>

/* The multiples of G that curve/base_mult.h adds up: 88 KiB for each curve. */
enum { BASE_WINDOW_BITS = 6, BASE_ROWS = 44, BASE_ROW_ENTRIES = 32 };

/* Entry j of row i is x and y of (2j + 1) * 64^i * G. Each is stored times 2^260 modulo p, with
 * its least significant word first. */
typedef struct {
  _Alignas(64) uint64_t entry[BASE_ROW_ENTRIES][8];
} base_row;

extern const base_row pv_p256_base_table[BASE_ROWS], pv_sm2_base_table[BASE_ROWS];
"""
ROWS = 44
ROW_ENTRIES = 32
STORED_FACTOR = 2**260

Point = tuple[int, int]


def add(p: int, first: Point, second: Point) -> Point:
    """The sum of two finite points that are not each other's negative."""
    (x1, y1), (x2, y2) = first, second
    rise, run = (3 * (x1 * x1 - 1), 2 * y1) if first == second else (y2 - y1, x2 - x1)
    slope = rise * pow(run, -1, p)
    x = (slope * slope - x1 - x2) % p
    return x, (slope * (x1 - x) - y1) % p


def entry(p: int, point: Point) -> str:
    """The eight words of a point."""
    x, y = (words(coordinate * STORED_FACTOR % p).strip("{}") for coordinate in point)
    return f"{{{x}, {y}}},"


def table(curve: Curve) -> str:
    """The C file of one curve."""
    lines = [
        '#include "generated/base_table.h"',
        "",
        f"const base_row pv_{curve.name}_base_table[BASE_ROWS] = {{",
    ]
    base = (curve.gx, curve.gy)
    for i in range(ROWS):
        row, twice = [base], add(curve.p, base, base)
        while len(row) < ROW_ENTRIES:
            row.append(add(curve.p, row[-1], twice))
        lines += [f"{{{{ /* 64^{i} G */", *(entry(curve.p, point) for point in row), "}},"]
        base = add(curve.p, row[-1], base)
    return source(__file__, "\n".join([*lines, "};"]))


def outputs() -> dict[Path, str]:
    """Each generated file with its text."""
    tables = {DIRECTORY / f"{curve.name}_base_table.c": table(curve) for curve in CURVES}
    return tables | header(__file__, "base_table.h", DECLARATIONS)


if __name__ == "__main__":
    write(outputs())
