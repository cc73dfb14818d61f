"""What the tests of the protocols share: constants, and calls with their buffers filled in."""

from typing import Any

import pytest
from hypothesis import strategies as st

from support.inputs import big, carry_heavy
from support.library import Length, Library, Out, Refused, sized

ORDER = {
    "p256": 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551,
    "sm2": 0xFFFFFFFEFFFFFFFFFFFFFFFFFFFFFFFF7203DF6B21C6052B53BBF40939D54123,
}
DEFAULT_ID = b"1234567812345678"
C1C3C2, C1C2C3, C1C3C2_BARE, C1C2C3_BARE, DER = LAYOUTS = range(1, 6)
MAX_OVERHEAD = 116

# The key and the nonce of GB/T 32918.5, annexes A and C.
KEY = big(0x3945208F7B2144B13F36E38AC6D39F95889393692860B51A42FB81EF4DF7C5B8)
NONCE = big(0x59276E27D506861A16680F3AD9C02DCCEF3CC1FA3CDBE4CE6D54B80DEAC1BC21)

# The spec multiplies points slowly, in a time that grows with the scalar.
SHORT_NONCE = big(0xC1BC21)


def private_keys(curve: str) -> st.SearchStrategy[bytes]:
    """Keys from 1 to n - 2, which are also nonces."""
    return carry_heavy(256, (ORDER[curve] - 2,)).map(lambda x: big(x % (ORDER[curve] - 2) + 1))


def refusal(call: Any, *arguments: Any) -> str:
    """Why a call fails, without the prefix. Checks that it left nothing in its outputs."""
    with pytest.raises(Refused) as caught:
        call(*arguments)
    assert not any(any(output) for output in caught.value.outputs), "a failed call gave output"
    return caught.value.status.removeprefix("PROVEC_ERR_")


def flip(data: bytes, bit: int) -> bytes:
    """`data` with one bit changed. The number of the bit wraps around."""
    return (int.from_bytes(data, "big") ^ 1 << bit % (8 * len(data))).to_bytes(len(data), "big")


def number(data: bytes) -> int:
    return int.from_bytes(data, "big")


def compress(point: bytes) -> bytes:
    return bytes([2 + point[64] % 2]) + point[1:33]


def public_key(provec: Library, curve: str, private: bytes) -> bytes:
    return bytes(getattr(provec, f"{curve}_public_key")(Out(65), private))


def base_mult(provec: Library, curve: str, k: int) -> bytes:
    return bytes(getattr(provec, f"{curve}_base_mult")(Out(65), Length(), big(k % ORDER[curve])))


def room(size: int) -> tuple[Out, Length, int]:
    """The three arguments of an output of variable length."""
    return Out(size), Length(), size


def encrypt(provec: Library, layout: int, public: bytes, message: bytes, nonce: bytes) -> bytes:
    output = room(len(message) + MAX_OVERHEAD)
    arguments = (*output, layout, *sized(public), *sized(message), nonce)
    return bytes(provec.hazardous_sm2_encrypt(*arguments))


def decrypt(provec: Library, layout: int, private: bytes, ciphertext: bytes) -> bytes:
    return bytes(provec.sm2_decrypt(*room(len(ciphertext)), layout, private, *sized(ciphertext)))


def der(tag: int, contents: bytes) -> bytes:
    """One element of DER."""
    size = len(contents)
    digits = size.to_bytes((size.bit_length() + 7) // 8, "big")
    return bytes([tag, *([size] if size < 128 else [128 + len(digits), *digits])]) + contents


def der_integer(value: int) -> bytes:
    return der(2, value.to_bytes(value.bit_length() // 8 + 1, "big"))
