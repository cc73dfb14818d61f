"""The X25519 field at the limits of its limb bounds, which no public input is known to reach."""

import operator

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from support.inputs import little, samples
from support.library import Out, Words

P = 2**255 - 19
# Every limb is below these: see impl/x25519/fe4.h.
CARRIED = [2**29 + 2**24] + [2**29 + 2**20] * 7 + [2**23 + 2**20]
LOOSE = [3 * 2**29 + 2**24] + [3 * 2**29 + 2**20] * 6 + [2**29 + 2**20, 2**25 + 2**24]


def limbs(number):
    return [number >> 29 * i & (2**29 - 1) for i in range(9)]


def value(lane):
    return sum(limb << 29 * i for i, limb in enumerate(lane))


def largest(bounds):
    return [[bound - 1 for bound in bounds]] * 4


def elements(bounds):
    def limb(bound):
        return st.sampled_from([0, bound - 1, min(2**29, bound) - 1]) | st.integers(0, bound - 1)

    return st.tuples(*[st.tuples(*map(limb, bounds))] * 4)


def flat(element):
    return [limb for lane in element for limb in lane]


def apply(shim, name, bounds, *operands):
    """The residue in each lane of a result, whose limbs must be within bounds."""
    words = getattr(shim("fe4"), name)(Words(36), *map(flat, operands))
    assert all(map(operator.lt, words, bounds * 4))
    return [value(words[i : i + 9]) % P for i in range(0, 36, 9)]


@pytest.mark.parametrize("name", ["add", "sub"])
@given(a=elements(CARRIED), b=elements(CARRIED))
@example(a=largest(CARRIED), b=largest(CARRIED))
@example(a=[limbs(0)] * 4, b=largest(CARRIED))  # Hisil et al.'s bias goes negative for X = 0
def test_sum_and_difference(shim, name, a, b):
    expected = [getattr(operator, name)(value(x), value(y)) % P for x, y in zip(a, b, strict=True)]
    assert apply(shim, name, LOOSE, a, b) == expected


@given(a=elements(LOOSE), b=elements(LOOSE))
@example(a=largest(LOOSE), b=largest(LOOSE))
def test_product_and_square(shim, a, b):
    expected = [value(x) * value(y) % P for x, y in zip(a, b, strict=True)]
    assert apply(shim, "mul", CARRIED, a, b) == expected
    assert apply(shim, "sqr", CARRIED, a) == [value(x) ** 2 % P for x in a]


@given(a=elements(CARRIED))
@example(a=[limbs(n) for n in (P - 1, P, P + 18, 2**255)])  # Faz-Hernandez et al. give 20 for 2^255
@example(a=largest(CARRIED))
def test_encoding_is_the_least_residue(shim, a):
    assert shim("fe4").to_bytes(Out(128), flat(a)) == b"".join(little(value(x) % P) for x in a)


def test_products_that_the_printed_listings_get_wrong(shim):
    """Cheng et al.'s square; Faz-Hernandez et al.'s square, and their bias under a product."""
    roots = [2**232 + 2**29, 2**26 + 1, 2**52 - 1, 2**51 - 1]
    a = list(map(limbs, roots))
    assert apply(shim, "sqr", CARRIED, a) == [root**2 % P for root in roots]
    product = shim("fe4").mul(Words(36), flat([a[2]] * 4), flat([a[3]] * 4))
    negated = apply(shim, "sub", LOOSE, [limbs(0)] * 4, [product])
    assert negated == [-roots[2] * roots[3] % P] * 4


def test_field_matches_the_spec(shim, spec):
    numbers = [number % P for number in samples("fe4", 32, 255)]
    pairs = list(zip(numbers[:16], numbers[16:], strict=True))
    function = r"\(a : Z (2 ^^ 255 - 19)) b -> [add a b, sub a b, mul a b, sqr a]"
    for pair, expected in zip(pairs, spec("Field", function, pairs), strict=True):
        a, b = ([limbs(number)] * 4 for number in pair)
        results = [apply(shim, name, LOOSE, a, b) for name in ("add", "sub", "mul")]
        assert [*results, apply(shim, "sqr", CARRIED, a)] == [[n] * 4 for n in expected]
