"""Multiplication of G from the table, against the group law and the spec."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curves import CURVES
from support.affine import encode, multiply
from support.inputs import big, carry_heavy, samples
from support.library import Length, Out

pytestmark = pytest.mark.parametrize("curve", CURVES, ids=lambda curve: curve.name)


def base_mult(provec, curve, k):
    return getattr(provec, f"{curve.name}_base_mult")(Out(65), Length(), big(k))


def check(provec, curve, k):
    expected = encode(multiply(curve, k, (curve.gx, curve.gy)))
    assert base_mult(provec, curve, k) == expected, hex(k)


def doubling_scalar(curve):
    """The scalar whose upper two runs add up to n more than its lower two."""
    lower = (2**132 - curve.n + 2**132) % 2**133 - 2**132
    k = curve.n + 2 * lower
    assert k % 2**133 - 2**132 == lower
    return k


def test_zero_and_the_order_give_infinity(provec, curve):
    assert base_mult(provec, curve, 0) == base_mult(provec, curve, curve.n) == b"\x00"


def test_scalars_at_the_edges(provec, curve):
    for k in [1, 2, 3, 2**252, 2**255, 2**256 - 2, 2**256 - 1]:
        check(provec, curve, k)
    for offset in [-2, -1, 1, 2]:
        check(provec, curve, curve.n + offset)


def test_the_last_addition_can_be_a_doubling(provec, curve):
    check(provec, curve, doubling_scalar(curve))


@given(data=st.data())
def test_any_scalar(provec, curve, data):
    check(provec, curve, data.draw(carry_heavy(256, (curve.n,))))


def test_every_entry_that_a_scalar_can_reach(provec, curve):
    """Each scalar has one window value in 42 rows. The two above add up to 1 to 31 times 64^42."""
    for window in range(64):
        odd = sum((2 * window - 63) * 64**i for i in range(42)) + (2 * (window % 16) + 1) * 64**42
        if odd < 2**256 + curve.n:
            check(provec, curve, odd if odd < 2**256 else odd - curve.n)


def test_a_batch_has_each_case_in_each_lane(shim, curve):
    scalars = [0, doubling_scalar(curve), curve.n, *samples("lanes", 2)]
    points = [encode(multiply(curve, k, (curve.gx, curve.gy))).ljust(65, b"\0") for k in scalars]
    for start in range(len(scalars)):
        lanes = [(start + lane) % len(scalars) for lane in range(4)]
        out = shim("table_kernels").base_mult_batch(
            Out(4 * 65), CURVES.index(curve), b"".join(big(scalars[i]) for i in lanes)
        )
        assert out == b"".join(points[i] for i in lanes)


def test_agrees_with_the_spec(provec, spec, curve):
    """One expression takes all the scalars, so that Cryptol computes the table once."""
    scalars = [0, 1, curve.n - 1, curve.n, doubling_scalar(curve), *samples("base", 4)]
    function = rf"""\(ks : [{len(scalars)}][256]) ->
        ([encodePoint (toPoint (sumTerms (terms`{{6, 11}} rows c.n k))) | k <- ks]
         where c = {curve.name.upper()}::curve; rows = table`{{6, 44}} c)"""
    [points] = spec("Weierstrass::FixedBaseChecks", function, [(scalars,)])
    for k, point in zip(scalars, points, strict=True):
        assert base_mult(provec, curve, k).ljust(65, b"\0") == bytes(point), hex(k)
