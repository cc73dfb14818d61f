"""Writes the constants of FIPS 180-4, from the roots of primes."""

from pathlib import Path

from output import header, listed, write

PRIMES = [n for n in range(2, 410) if all(n % d for d in range(2, n))]


def fraction_of_root(number: int, degree: int) -> int:
    """The first 64 bits after the point of a root of `number`."""
    root = 0
    for bit in reversed(range(70)):
        if (root | 1 << bit) ** degree <= number << 64 * degree:
            root |= 1 << bit
    return root % 2**64


def table(comment: str, name: str, words: list[int]) -> str:
    """The definition of one array."""
    body = listed([f"0x{word:016x}" for word in words], 4)
    return f"/* {comment} */\nstatic const uint64_t {name}[{len(words)}] = {body};\n"


def outputs() -> dict[Path, str]:
    """Each generated file with its text."""
    cube_roots = [fraction_of_root(prime, 3) for prime in PRIMES]
    square_roots = [fraction_of_root(prime, 2) for prime in PRIMES[:16]]
    parts = [
        "#include <stdint.h>\n",
        table("SHA-512's K. SHA-256 takes the high halves.", "sha2_k", cube_roots),
        table("SHA-512's H(0). SHA-256 takes the high halves.", "sha512_iv", square_roots[:8]),
        table("SHA-384's H(0). SHA-224 takes the low halves.", "sha384_iv", square_roots[8:]),
    ]
    return header(__file__, "sha2_constants.h", "\n".join(parts))


if __name__ == "__main__":
    write(outputs())
