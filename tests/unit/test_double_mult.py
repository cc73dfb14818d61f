"""u * P + v * Q and its parts: against the group law, the spec, and where the paper goes wrong."""

from fractions import Fraction

import pytest
from hypothesis import given, settings

from support.affine import CURVES, add, encode, lift, multiply
from support.inputs import big, carry_heavy, samples
from support.jsf5 import COLUMNS, LONG_CARRIES, plain_rule, rebuild
from support.kernels import on_each_kernel
from support.library import Length, Out, sized

pytestmark = pytest.mark.parametrize("curve", CURVES.values(), ids=CURVES.keys())

provec = on_each_kernel("double_mult")

U, V, A, B = samples("double mult", 8)[::2]

# Q / P for which one Z of the Co-Z precomputation is 0, and some neighbours for which none is.
EXCEPTIONAL = [sign * ratio for ratio in (1, 3, Fraction(1, 3)) for sign in (1, -1)]
ORDINARY = [2, -2, 9, Fraction(1, 2), B]


def base_mult(curve, k):
    return multiply(curve, k, (curve.gx, curve.gy))


def residue(curve, ratio):
    return ratio.numerator * pow(ratio.denominator, -1, curve.n) % curve.n


def operand(point):
    return encode(point).ljust(65, b"\0")


def prime(curve):
    return f"{{{curve.p}}}"


@pytest.fixture
def parts(shim, curve):
    return shim(f"double_mult_{curve.name}")


@pytest.fixture
def double_mult(provec, curve):
    def call(u, p, v, q):
        function = getattr(provec, f"{curve.name}_double_mult_vartime")
        p, q = sized(encode(p)), sized(encode(q))
        return function(Out(65), Length(), big(u), *p, big(v), *q)

    return call


@pytest.fixture
def check(double_mult, curve):
    def call(u, p, v, q):
        expected = add(curve, multiply(curve, u, p), multiply(curve, v, q))
        assert double_mult(u, p, v, q) == encode(expected)

    return call


@settings(max_examples=15)
@given(u=carry_heavy(), v=carry_heavy())
def test_any_scalars(check, curve, u, v):
    check(u, base_mult(curve, A), v, base_mult(curve, B))


def test_scalars_around_zero_and_the_order(check, curve):
    p, q = base_mult(curve, A), base_mult(curve, B)
    edges = [0, 1, curve.n - 1, curve.n, curve.n + 1]
    for u, v in [(0, 0), *zip(edges, edges[1:] + edges[:1], strict=True)]:
        check(u, p, v, q)


def test_scalars_whose_carry_the_paper_drops(check, curve):
    p, q = base_mult(curve, A), base_mult(curve, B)
    for scalar in LONG_CARRIES:
        check(scalar, p, 0, q)
        check(0, p, scalar, q)


def test_infinity_and_x_zero_as_operands(check, curve):
    point = base_mult(curve, A)
    for special in None, lift(curve, 0):
        check(U, special, V, point)
        check(U, point, V, special)
        check(U, special, V, special)


def test_jsf5_itself_takes_infinity(parts, curve):
    point = base_mult(curve, A)
    for p, q in (None, point), (point, None), (None, None):
        for u, v in (U, V), (0, V), (U, curve.n):
            expected = add(curve, multiply(curve, u, p), multiply(curve, v, q))
            assert parts.sum(Out(65), big(u), operand(p), big(v), operand(q)) == operand(expected)


@pytest.mark.parametrize("ratio", EXCEPTIONAL, ids=str)
def test_q_for_which_the_shared_inversion_fails(check, curve, ratio):
    p = base_mult(curve, A)
    q = multiply(curve, residue(curve, ratio), p)
    check(U, p, V, q)
    check(residue(curve, -ratio * V), p, V, q)


@pytest.mark.parametrize("sign", [1, -1], ids=["the entry", "its negative"])
def test_the_sum_so_far_meets(double_mult, curve, sign):
    """After a negative, the sum is infinity when it meets the next entry."""
    codes = plain_rule(U, V)
    for code in set(codes[:200]) - {0}:
        column = codes.index(code)
        (u, v), (du, dv) = rebuild(codes[column + 1 :]), COLUMNS[code]
        ratio = residue(curve, Fraction(sign * du - 2 * u, 2 * v - sign * dv))
        result = double_mult(U, (curve.gx, curve.gy), V, base_mult(curve, ratio))
        assert result == encode(base_mult(curve, U + V * ratio))


@pytest.mark.parametrize("ratio", [*EXCEPTIONAL, 0, *ORDINARY], ids=lambda ratio: str(ratio)[:8])
def test_table_holds_the_point_of_each_code(parts, curve, ratio):
    p = base_mult(curve, A)
    q = multiply(curve, residue(curve, ratio), p)
    by_coz, table = parts.table(Out(25 * 65), operand(p), operand(q))
    assert by_coz == (ratio in ORDINARY)

    def times(digit, point):
        x, y = multiply(curve, abs(digit), point) or (0, 0)
        return (x, y if digit > 0 else curve.p - y) if y else None

    for code, (du, dv) in COLUMNS.items():
        if abs(code) not in (2, 10):
            expected = add(curve, times(du, p), times(dv, q))
            assert table[65 * (code + 12) :][:65] == operand(expected)


def test_formulas_match_the_spec(parts, spec, curve):
    numbers = [number % curve.p for number in samples("jacobian", 24)]
    cases = [(tuple(numbers[i : i + 3]), *numbers[i + 3 : i + 5]) for i in range(0, 20, 4)]
    (x, y, _), *_ = cases[0]
    cases += [((x, y, 1), x, y), ((x, y, 1), x, curve.p - y), ((x, y, 0), y, x)]
    function = rf"\a x y -> (double`{prime(curve)} a, addComplete a (affine x y))"
    results = spec("Weierstrass::Jacobian", function, cases)
    for (a, x, y), (twice, total) in zip(cases, results, strict=True):
        first = b"".join(map(big, (*a, U)))
        assert parts.twice(Out(96), first) == b"".join(map(big, twice))
        assert parts.add(Out(96), first, operand((x, y))) == b"".join(map(big, total))


def test_double_mult_matches_the_spec(double_mult, spec, curve):
    p = base_mult(curve, A)
    scalars = samples("double mult spec", 4)
    cases = [
        (scalars[0], p, scalars[1], base_mult(curve, B)),
        (scalars[2], p, scalars[3], multiply(curve, -3, p)),
    ]
    function = rf"""\(u : [256]) (px, py) v (qx, qy) ->
        doubleMult u (affine`{prime(curve)} px py) v (affine qx qy)"""
    for case, point in zip(cases, spec("Weierstrass::DoubleMult", function, cases), strict=True):
        assert double_mult(*case) == encode((point["x"], point["y"]))
