"""The 2-way field and the Co-Z formulas, against Python's integers and the spec."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.affine import CURVES
from support.inputs import big, carry_heavy, samples
from support.library import Out, Words

TIGHT = 2**27 + 2**22
LOOSE = 3 * 2**27

# Each operation with the bound on its inputs, the bound on its result, and its meaning.
OPERATIONS = {
    "add": (TIGHT, TIGHT, lambda a, b, p: a + b),
    "sub": (TIGHT, TIGHT, lambda a, b, p: a - b),
    "add_loose": (TIGHT, LOOSE, lambda a, b, p: a + b),
    "sub_loose": (TIGHT, LOOSE, lambda a, b, p: a - b),
    "sub_both": (TIGHT, TIGHT, lambda a, b, p: a - 2 * b),
    "neg": (TIGHT, TIGHT, lambda a, b, p: -a),
    "half": (TIGHT, TIGHT, lambda a, b, p: a * pow(2, -1, p)),
    "carry": (LOOSE, TIGHT, lambda a, b, p: a),
    "mul": (LOOSE, TIGHT, lambda a, b, p: a * b),
    "sqr": (LOOSE, TIGHT, lambda a, b, p: a * a),
}


@pytest.fixture(params=CURVES)
def curve(request):
    return CURVES[request.param]


@pytest.fixture
def field(shim, curve):
    return shim(f"fe2_{curve.name}")


def pairs(bound):
    limb = st.sampled_from([0, 1, 2**26 - 1, 2**26, bound]) | st.integers(0, bound)
    return st.just([bound] * 20) | st.lists(limb, min_size=20, max_size=20)


def limbs(*sides):
    """Nine limbs of 26 bits and a tenth with the rest, for each side."""
    return [x >> 26 * i if i == 9 else x >> 26 * i & 2**26 - 1 for x in sides for i in range(10)]


def values(pair, p):
    return [sum(x << 26 * i for i, x in enumerate(side)) % p for side in (pair[:10], pair[10:])]


@pytest.mark.parametrize("name", OPERATIONS)
@given(data=st.data())
def test_operation_keeps_its_bounds(field, curve, name, data):
    before, after, meaning = OPERATIONS[name]
    a, b, p = data.draw(pairs(before)), data.draw(pairs(before)), curve.p
    result = getattr(field, name)(Words(20), a, b)
    assert max(result) <= after
    sides = zip(values(a, p), values(b, p), strict=True)
    assert values(result, p) == [meaning(x, y, p) % p for x, y in sides]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        pytest.param(2**26, 1, id="algorithm 5 reads the wrong operand"),
        pytest.param(2**129, 2**131, id="algorithm 6 leaves limbs 8 and 9 whole"),
        pytest.param(2**234, 2**234, id="algorithm 6 wrecks limbs 18 and 19"),
        pytest.param(2**130, 2**130, id="algorithm 7 shifts a negative limb"),
    ],
)
def test_product_that_the_paper_gets_wrong(field, curve, a, b):
    p = curve.p
    assert values(field.mul(Words(20), limbs(a, b), limbs(b, a)), p) == [a * b % p] * 2
    assert values(field.sqr(Words(20), limbs(a, b), limbs(0, 0)), p) == [a * a % p, b * b % p]


def test_reduction_that_wraps_around_in_the_paper(field, curve):
    columns = [0, 0, 2**30, 0, 0, 0, 0, 0, 2**52 - 1, 2**26] * 2
    assert values(field.reduce(Words(20), columns), curve.p) == values(columns, curve.p)


@given(a=pairs(TIGHT))
def test_bytes_are_canonical(field, curve, a):
    assert field.to_bytes(Out(64), a) == b"".join(map(big, values(a, curve.p)))


def test_canonical_form_around_each_multiple_of_p(field, curve):
    for multiple in range(33):
        for offset in range(-1 if multiple else 0, 2):
            pair = limbs(multiple * curve.p + offset, 5)
            assert field.to_bytes(Out(64), pair) == big(offset % curve.p) + big(5)
            assert [field.is_zero(pair, 0), field.is_zero(pair, 1)] == [offset == 0, False]


@given(a=carry_heavy(), b=carry_heavy())
def test_any_bytes_are_read(field, a, b):
    assert field.from_bytes(Words(20), big(a) + big(b)) == limbs(a, b)


@given(a=pairs(TIGHT))
def test_inverse_of_side_0_fills_both_sides(field, curve, a):
    p = curve.p
    assert values(field.invert(Words(20), a, a), p) == [pow(values(a, p)[0], p - 2, p)] * 2


@pytest.mark.parametrize("name", ["add", "sub", "mul", "sqr", "neg", "half"])
def test_operation_matches_the_spec(field, curve, spec, name):
    numbers = [x % curve.p for x in samples(f"fe2 {name}", 16)]
    cases = list(zip(numbers[:8], numbers[8:], strict=True))
    arguments = "a b" if name in ("add", "sub", "mul") else "a"
    expected = spec("Field", rf"\(a : Z {curve.p}) (b : Z {curve.p}) -> {name} {arguments}", cases)
    for (a, b), value in zip(cases, expected, strict=True):
        result = getattr(field, name)(Words(20), limbs(a, a), limbs(b, b))
        assert values(result, curve.p) == [value, value]


# What each of the shim's formulas makes of a state s.
FORMULAS = {
    "add": "coZAdd s.U s.V",
    "conjugate_add": "{ s | U = (conjugateAdd s).0, V = (conjugateAdd s).1 }",
    "double": "coZDouble s.A s.T",
    "recover": "{ s | A = (recoverZ b s.T s.U s.V).0, T = (recoverZ b s.T s.U s.V).1 }",
    "step": "ladderStep s False",
    "flipped_step": "ladderStep s True",
}


@pytest.mark.parametrize("name", FORMULAS)
def test_coz_formula_matches_the_spec(field, curve, spec, name):
    numbers = [x % curve.p for x in samples(f"coz {name}", 24)]
    states = [numbers[i::4] for i in range(4)]
    function = rf"""\(b : Z {curve.p}) [xU, xV, yU, yV, A, T] ->
        (\(r : State {curve.p}) -> [r.U.X, r.V.X, r.U.Y, r.V.Y, r.A, r.T])
        ({FORMULAS[name]} where
        s = {{ U = {{ X = xU, Y = yU }}, V = {{ X = xV, Y = yV }}, A = A, T = T }})"""
    expected = spec("Weierstrass::Ladder", function, [(curve.b, state) for state in states])
    for state, result in zip(states, expected, strict=True):
        actual = getattr(field, f"formula_{name}")(Out(192), b"".join(map(big, state)))
        assert actual == b"".join(map(big, result))
