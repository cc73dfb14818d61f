"""provec_montgomery_mult against the affine law, the RFC's ladder and the spec."""

import random

import pytest
from hypothesis import given

from support.inputs import carry_heavy, little, residues
from support.library import Out, Refused
from support.montgomery import CURVE25519, P, chord_and_tangent, ladder

ORDER = 2**252 + 27742317777372353535851937790883648493


def mult(provec, *numbers):
    return int.from_bytes(provec.montgomery_mult(Out(32), *map(little, numbers)), "little")


def fixed_cases(count):
    rng = random.Random("montgomery")
    return [(rng.randrange(P), rng.getrandbits(256), rng.getrandbits(256)) for _ in range(count)]


@given(
    a=residues(P).filter(lambda a: a not in (2, P - 2)),
    k=carry_heavy(),
    u=carry_heavy(near=(P, 2**255)),
)
def test_matches_the_ladder_of_the_rfc(provec, a, k, u):
    assert mult(provec, a, k, u) == ladder(a, k, u % 2**255)


def test_matches_the_affine_law(provec):
    for a, k, u in fixed_cases(6):
        assert mult(provec, a, k, u) == chord_and_tangent(a, k, u % 2**255)


def test_matches_the_spec(provec, spec):
    cases = fixed_cases(12)
    encoded = [tuple(map(little, case)) for case in cases]
    expected = spec("Montgomery::AnyCurve", "montgomeryMult", encoded)
    assert [little(mult(provec, *case)) for case in cases] == list(map(bytes, expected))


@pytest.mark.parametrize("k", [0, 1, 2, 3, 2**255, 2**255 + 1, 2**256 - 1])
def test_the_lowest_and_the_highest_bit_count(provec, k):
    """Without the last swap, as Faz-Hernandez et al. print the ladder, k = 1 gives 2 P."""
    assert mult(provec, CURVE25519, k, 9) == chord_and_tangent(CURVE25519, k, 9)


def test_infinity_gives_zero_and_no_error(provec):
    assert [mult(provec, CURVE25519, ORDER + i, 9) for i in (-1, 0, 1)] == [9, 0, 9]


@pytest.mark.parametrize("a", [0, 1, 3, 2 + 2**64, 2 + 2**128, 2 + 2**192, P - 3, P - 1])
def test_coefficients_beside_the_refused_ones(provec, a):
    assert mult(provec, a, 5, 7) == chord_and_tangent(a, 5, 7)


@pytest.mark.parametrize(
    ("a", "status"),
    [(a, "SINGULAR_CURVE") for a in (2, P - 2)]
    + [(a, "COEFFICIENT_RANGE") for a in (P, P + 2, 2**255, 2**255 + 6, 2 * P - 2, 2**256 - 1)],
)
def test_bad_coefficients_are_refused(provec, a, status):
    with pytest.raises(Refused, match=f"PROVEC_ERR_{status}") as error:
        mult(provec, a, 5, 7)
    assert error.value.outputs == [bytes(32)]


@pytest.mark.parametrize("position", range(4))
def test_each_null_pointer_is_refused(provec, position):
    arguments = [Out(32), little(6), little(5), little(7)]
    arguments[position] = None
    with pytest.raises(Refused, match="PROVEC_ERR_NULL") as error:
        provec.montgomery_mult(*arguments)
    assert error.value.outputs == ([bytes(32)] if position else [])


@pytest.mark.parametrize("position", range(3))
def test_the_result_may_replace_an_input(provec, position):
    (case,) = fixed_cases(1)
    buffers = [provec.ffi.new("uint8_t[32]", little(number)) for number in case]
    provec.montgomery_mult(buffers[position], *buffers)
    assert bytes(buffers[position]) == little(mult(provec, *case))
