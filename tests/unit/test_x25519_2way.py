"""The field of the 2-way ladder at its limb bounds, and on the inputs that break the paper's."""

from hypothesis import example, given
from hypothesis import strategies as st

from support.library import Words
from support.montgomery import P

WIDTHS = [26, 25] * 5
WEIGHTS = [sum(WIDTHS[:i]) for i in range(10)]
# The largest limbs: see impl/field/way2.h.
REDUCED = [2 * 2**width + 2**18 for width in WIDTHS]
WIDE = [5 * 2**width + 2**18 for width in WIDTHS]
ANY = [2**64 - 1] * 10


def limbs(number):
    return [(number >> weight) % 2**width for weight, width in zip(WEIGHTS, WIDTHS, strict=True)]


def values(pair):
    sides = (pair[:10], pair[10:])
    return [sum(x << weight for x, weight in zip(side, WEIGHTS, strict=True)) % P for side in sides]


def pairs(bounds):
    limb = [st.sampled_from([0, bound]) | st.integers(0, bound) for bound in bounds * 2]
    return st.tuples(*limb).map(list)


def apply(shim, name, bounds, *operands):
    """The limbs of a result, which must be within bounds."""
    words = getattr(shim("way2"), name)(Words(20), *operands)
    assert all(word <= bound for word, bound in zip(words, bounds * 2, strict=True))
    return words


@given(a=pairs(REDUCED), b=pairs(REDUCED))
@example(a=[0] * 20, b=REDUCED * 2)
@example(a=REDUCED * 2, b=[0] * 20)
def test_sum_and_difference(shim, a, b):
    (a0, a1), (b0, b1) = values(a), values(b)
    assert values(apply(shim, "sub", WIDE, a, b)) == [(a0 - b0) % P, (a1 - b1) % P]
    assert values(apply(shim, "hadamard", WIDE, a)) == [(a0 + a1) % P, (a0 - a1) % P]


@given(a=pairs(WIDE), b=pairs(WIDE))
@example(a=WIDE * 2, b=WIDE * 2)  # with a bias of 4p, a column would overflow here
@example(a=limbs(2**26 + 1) * 2, b=limbs(1) * 2)  # Algorithm 4 squares this wrongly
def test_products(shim, a, b):
    (a0, a1), (b0, b1) = values(a), values(b)
    assert values(apply(shim, "mul", REDUCED, a, b)) == [a0 * b0 % P, a1 * b1 % P]
    assert values(apply(shim, "sqr", REDUCED, a)) == [a0**2 % P, a1**2 % P]
    assert values(apply(shim, "scale", REDUCED, a)) == [121666 * a0 % P, 121665 * a1 % P]


@given(a=pairs(ANY))
@example(a=ANY * 2)
def test_any_limbs_reduce(shim, a):
    assert values(apply(shim, "reduce", REDUCED, a)) == values(a)


@given(a=pairs(REDUCED))
@example(a=REDUCED * 2)
def test_a_change_of_radix_keeps_the_value(shim, a):
    assert values(apply(shim, "round_trip", REDUCED, a)) == values(a)


def test_two_to_the_255_reduces_to_19(shim):
    """Algorithm 5 gives 20."""
    assert apply(shim, "reduce", REDUCED, [*[0] * 9, 2**25] * 2) == limbs(19) * 2


def test_a_reduced_limb_can_need_two_more_bits_than_its_radix(shim):
    """The paper promises one."""
    a = [2**52, 2**51 - 1, 2**26 - 1, *[0] * 7] * 2
    reduced = apply(shim, "reduce", REDUCED, a)
    assert reduced[2] == 2**27
    assert values(reduced) == values(a)


def test_a_product_that_a_bias_of_2p_does_not_cover(shim):
    product = apply(shim, "mul", REDUCED, limbs(2**52 - 1) * 2, limbs(2**51 - 1) * 2)
    assert product[3] == 2 * limbs(P)[3] + 1
    negated = apply(shim, "sub", WIDE, [0] * 20, product)
    assert values(negated) == [-(2**52 - 1) * (2**51 - 1) % P] * 2
