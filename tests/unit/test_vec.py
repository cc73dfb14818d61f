"""The lane operations mean on this CPU what the proofs take them to mean."""

from itertools import chain, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.inputs import carry_heavy, samples
from support.library import Words, load_shim
from support.wide import build_id, narrow_tiers, wide_builds

lanes = st.lists(carry_heavy(64), min_size=8, max_size=8)
EDGES = [0, 1, 2**51, 2**52 - 1, 2**52, 2**52 + 1, 2**63, 2**64 - 1]


@pytest.fixture(
    params=[*((tier, 4) for tier in narrow_tiers()), *wide_builds("avx512", 8)], ids=build_id
)
def call(request):
    """call(name, outputs, *operands) runs an operation on eight lanes, at once or in two halves."""
    return caller(*request.param)


def caller(build, width):
    def run(name, outputs, *operands):
        function = getattr(load_shim(f"vec{width}", build), name)
        parts = [
            function(*[Words(width)] * outputs, *(x[i : i + width] for x in operands))
            for i in range(0, 8, width)
        ]
        if outputs == 1:
            return list(chain(*parts))
        return [list(chain(*pieces)) for pieces in zip(*parts, strict=True)]

    return run


@given(a=lanes, b=lanes)
def test_mul32_multiplies_the_low_halves(call, a, b):
    expected = [(x % 2**32) * (y % 2**32) for x, y in zip(a, b, strict=True)]
    assert call("mul32", 1, a, b) == expected


@given(mask=lanes, a=lanes, b=lanes)
def test_select_goes_bit_by_bit(call, mask, a, b):
    expected = [x & m | y & ~m for m, x, y in zip(mask, a, b, strict=True)]
    assert call("choose", 1, mask, a, b) == expected


def test_moves_stay_within_groups_of_four(call):
    assert call("moves", 5, list(range(8)), list(range(10, 18))) == [
        [1, 0, 3, 2, 5, 4, 7, 6],
        [2, 3, 0, 1, 6, 7, 4, 5],
        [0, 0, 2, 2, 4, 4, 6, 6],
        [1, 1, 3, 3, 5, 5, 7, 7],
        [3, 10, 13, 0, 7, 14, 17, 4],
    ]


@pytest.mark.parametrize("build", [*wide_builds("ifma", 4), *wide_builds("ifma", 8)], ids=build_id)
def test_the_multiply_adds_follow_the_models_that_the_proofs_assume(build, spec):
    edges = product([0, 2**64 - 1], EDGES, EDGES)
    drawn = zip(*(samples(name, 64, 64) for name in ("sum", "a", "b")), strict=True)
    cases = [*edges, *drawn]
    models = spec("lib::Words", r"\s a b -> (wordMaddLow s a b, wordMaddHigh s a b)", cases)
    for i in range(0, len(cases), 8):
        low, high = caller(*build)("madd52", 2, *map(list, zip(*cases[i : i + 8], strict=True)))
        assert list(zip(low, high, strict=True)) == models[i : i + 8]
