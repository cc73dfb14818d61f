"""Inputs that provoke carries, which uniform ones almost never do."""

import random

from hypothesis import strategies as st


def _runs(rng: random.Random, bits: int) -> int:
    """A number made of long runs of ones and of zeros."""
    value, position = 0, 0
    longest = 1 + rng.getrandbits(16) % bits
    while position < bits:
        length = 1 + rng.getrandbits(16) % longest
        value |= rng.getrandbits(1) * (2**length - 1) << position
        position += length
    return value % (1 << bits)


def samples(seed: str, count: int, bits: int = 256) -> list[int]:
    """The same numbers below 2^bits on every run: by turns uniform and carry-heavy."""
    rng = random.Random(seed)
    return [_runs(rng, bits) if i % 2 else rng.getrandbits(bits) for i in range(count)]


def carry_heavy(bits: int = 256, near: tuple[int, ...] = ()) -> st.SearchStrategy[int]:
    """Numbers below 2^bits: uniform, in long runs, or close to 0, 2^bits or one of `near`."""
    generators = st.integers(0, 2**64).map(random.Random)
    return st.one_of(
        generators.map(lambda rng: rng.getrandbits(bits)),
        generators.map(lambda rng: _runs(rng, bits)),
        st.builds(
            lambda edge, offset: (edge + offset) % (1 << bits),
            st.sampled_from((0, *near)),
            st.integers(-20, 20),
        ),
    )


def residues(modulus: int) -> st.SearchStrategy[int]:
    """Carry-heavy numbers below a modulus."""
    return carry_heavy(modulus.bit_length(), (modulus, modulus // 2)).map(lambda x: x % modulus)


def big(value: int) -> bytes:
    """32 bytes, the most significant first."""
    return value.to_bytes(32, "big")


def little(value: int) -> bytes:
    """32 bytes, the least significant first."""
    return value.to_bytes(32, "little")
