"""Writes the parameters of P-256 and SM2 that the library needs as bytes."""

from pathlib import Path

from curves import CURVES, SM2
from output import header, listed, macro, write
from sm3 import chaining_value


def big(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(32, "big") for number in numbers)


def array(comment: str, name: str, data: bytes) -> str:
    return f"/* {comment} */\n" + macro(name, listed([f"0x{byte:02x}" for byte in data], 13))


def outputs() -> dict[Path, str]:
    """Each generated file with its text."""
    domain = big(SM2.p - 3, SM2.b, SM2.gx, SM2.gy)
    chain = chaining_value(b"\x00\x80" + b"1234567812345678" + domain)
    parts = [
        *(array("G", f"GENERATOR_{c.name}", b"\x04" + big(c.gx, c.gy)) for c in CURVES),
        *(array("(p + 1) / 4", f"ROOT_EXPONENT_{c.name}", big((c.p + 1) // 4)) for c in CURVES),
        array("a || b || xG || yG", "SM2_DOMAIN", domain),
        "/* SM3's chaining value after the first two blocks of Z, for the default ID. */\n"
        + macro("SM2_DEFAULT_ID_CHAIN", listed([f"0x{word:08x}" for word in chain], 4)),
    ]
    return header(__file__, "curve_bytes.h", "\n".join(parts))


if __name__ == "__main__":
    write(outputs())
