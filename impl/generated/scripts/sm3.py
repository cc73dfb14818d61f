"""SM3's chaining value after whole blocks, which hashlib does not give."""

import struct

IV = (0x7380166F4914B2B9172442D7DA8A0600A96F30BC163138AAE38DEE4DB0FB0E4E).to_bytes(32, "big")


def rotate(word: int, count: int) -> int:
    """The low 32 bits of `word`, rotated to the left."""
    return (word % 2**32 * (2**32 + 1) << count % 32 >> 32) % 2**32


def compress(chain: list[int], block: bytes) -> list[int]:
    """GB/T 32905, 5.3.2 and 5.3.3."""
    w = list(struct.unpack(">16I", block))
    while len(w) < 68:
        x = w[-16] ^ w[-9] ^ rotate(w[-3], 15)
        w.append(x ^ rotate(x, 15) ^ rotate(x, 23) ^ rotate(w[-13], 7) ^ w[-6])
    a, b, c, d, e, f, g, h = chain
    for j in range(64):
        ss1 = rotate(rotate(a, 12) + e + rotate(0x79CC4519 if j < 16 else 0x7A879D8A, j), 7)
        ff, gg = (a ^ b ^ c, e ^ f ^ g) if j < 16 else (a & b | a & c | b & c, e & f | ~e & g)
        tt1 = (ff + d + (ss1 ^ rotate(a, 12)) + (w[j] ^ w[j + 4])) % 2**32
        tt2 = (gg + h + ss1 + w[j]) % 2**32
        a, b, c, d = tt1, a, rotate(b, 9), c
        e, f, g, h = tt2 ^ rotate(tt2, 9) ^ rotate(tt2, 17), e, rotate(f, 19), g
    return [old ^ new for old, new in zip(chain, (a, b, c, d, e, f, g, h), strict=True)]


def chaining_value(data: bytes) -> list[int]:
    """The eight words after all the whole blocks of `data`."""
    chain = list(struct.unpack(">8I", IV))
    for end in range(64, len(data) + 1, 64):
        chain = compress(chain, data[end - 64 : end])
    return chain
