"""Writes the constants of arithmetic modulo each prime, in a file for each curve."""

from pathlib import Path

from curves import CURVES, P25519
from output import DIRECTORY, header, source, words, write

DECLARATIONS = """
#include <stdint.h>

/* An odd m with 2^256 / 3 < m < 2^256 - 2^212. Words run from the least significant. */
typedef struct {
  uint64_t value[4];     /* m */
  uint64_t inverse[4];   /* 1/m modulo 2^256 */
  uint64_t r_squared[4]; /* 2^512 modulo m */
} pv_modulus;

extern const pv_modulus pv_p256_p, pv_p256_n, pv_sm2_p, pv_sm2_n, pv_x25519_p;
"""


def modulus(name: str, m: int) -> str:
    """The definition of one pv_modulus."""
    return f"""
const pv_modulus pv_{name} = {{
    .value = {words(m)},
    .inverse = {words(pow(m, -1, 2**256))},
    .r_squared = {words(pow(2, 512, m))},
}};
"""


def outputs() -> dict[Path, str]:
    """Each generated file with its text."""
    curves = {c.name: {"p": c.p, "n": c.n} for c in CURVES} | {"x25519": {"p": P25519}}
    files = header(__file__, "moduli.h", DECLARATIONS)
    for curve, moduli in curves.items():
        body = "".join(modulus(f"{curve}_{letter}", m) for letter, m in moduli.items())
        files[DIRECTORY / f"{curve}_moduli.c"] = source(
            __file__, f'#include "generated/moduli.h"\n{body}'
        )
    return files


if __name__ == "__main__":
    write(outputs())
