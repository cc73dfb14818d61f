"""The lane operations mean on this CPU what the proofs take them to mean."""

from hypothesis import given
from hypothesis import strategies as st

from support.inputs import carry_heavy
from support.library import Words

lanes = st.lists(carry_heavy(64), min_size=4, max_size=4)


@given(a=lanes, b=lanes)
def test_mul32_multiplies_the_low_halves(shim, a, b):
    expected = [(x % 2**32) * (y % 2**32) for x, y in zip(a, b, strict=True)]
    assert shim("vec").mul32(Words(4), a, b) == expected


@given(mask=lanes, a=lanes, b=lanes)
def test_select_goes_bit_by_bit(shim, mask, a, b):
    expected = [x & m | y & ~m for m, x, y in zip(mask, a, b, strict=True)]
    assert shim("vec").choose(Words(4), mask, a, b) == expected
