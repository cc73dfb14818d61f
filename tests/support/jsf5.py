"""JSF-5 in Python's integers, from the corrected table of the paper."""

DIGITS = (-3, -1, 0, 1, 3)

# The two digits of each code.
COLUMNS = {i + 5 * j - 12: (du, dv) for i, du in enumerate(DIGITS) for j, dv in enumerate(DIGITS)}

# Row u mod 8, column v mod 8.
CODES = [
    [0, 5, 0, -5, 0, 5, 0, -5],
    [1, 6, -1, 11, 1, -9, -1, -4],
    [0, -5, 0, 5, 0, -5, 0, 5],
    [-1, 7, 1, 12, -1, -8, 1, -3],
    [0, 5, 0, -5, 0, 5, 0, -5],
    [1, 3, -1, 8, 1, -12, -1, -7],
    [0, -5, 0, 5, 0, -5, 0, 5],
    [-1, 4, 1, 9, -1, -11, 1, -6],
]

# Scalars that lose a carry if u - du is computed at the width of a segment.
LONG_CARRIES = [2**64 - 1, 2**128 - 1, 2**192 - 1, 2**256 - 1, 2**255 - 2**191]


def plain_rule(u: int, v: int) -> list[int]:
    codes = []
    for _ in range(257):
        codes.append(CODES[u % 8][v % 8])
        du, dv = COLUMNS[codes[-1]]
        u, v = (u - du) // 2, (v - dv) // 2
    return codes


def rebuild(codes: list[int]) -> tuple[int, int]:
    """The scalars that codes stand for."""
    u, v = (sum(COLUMNS[code][side] << i for i, code in enumerate(codes)) for side in (0, 1))
    return u, v
