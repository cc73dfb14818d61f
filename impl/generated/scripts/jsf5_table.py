"""Writes the table of JSF-5's digits."""

from pathlib import Path

from output import header, write


def rule(u: int, v: int) -> tuple[int, int]:
    """The next digit of each scalar, from both scalars modulo 8."""
    if u % 2 and v % 2:
        return (u + 4) % 8 - 4, (v + 4) % 8 - 4
    sign = 1 if (u - v) % 4 == (1 if u % 2 else 3) else -1
    return u % 2 * sign, v % 2 * sign


def entry(u: int, v: int) -> str:
    """The two digits and their code, as a C initialiser."""
    du, dv = rule(u, v)
    rank = {-3: -2, -1: -1, 0: 0, 1: 1, 3: 2}
    return f"{{{du:2}, {dv:2}, {rank[du] + 5 * rank[dv]:3}, 0}},"


def outputs() -> dict[Path, str]:
    """Each generated file with its text."""
    rows = (" ".join(entry(i // 8, i % 8) for i in range(j, j + 4)) for j in range(0, 64, 4))
    body = "\n    ".join(rows)
    text = f"""
#include <stdint.h>

/* An entry is four bytes, a size that an address can scale by. */
typedef struct {{
  int8_t du, dv, code, unused;
}} jsf5_entry;

/* Entry 8 * (u mod 8) + (v mod 8) holds the next digit of each scalar, and their code. */
static const jsf5_entry JSF5_TABLE[64] = {{
    {body}
}};
"""
    return header(__file__, "jsf5_table.h", text)


if __name__ == "__main__":
    write(outputs())
