"""u * G + v * Q by the table and the ladder, where the two products meet in every way."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curves import CURVES
from support.affine import add, encode, multiply, point_from
from support.inputs import big, carry_heavy, samples
from support.library import Out, kernels_here, sized, using_kernels
from support.protocols import refusal

each_curve = pytest.mark.parametrize("curve", CURVES, ids=lambda curve: curve.name)
P256 = next(curve for curve in CURVES if curve.name == "p256")
SM2 = next(curve for curve in CURVES if curve.name == "sm2")


def times_g(curve, k):
    return multiply(curve, k, (curve.gx, curve.gy))


def expected(curve, u, v, q):
    return encode(add(curve, times_g(curve, u), multiply(curve, v, q))).ljust(65, b"\0")


def single(shim, curve, u, v, q):
    return shim("table_kernels").verify_mult(
        Out(65), CURVES.index(curve), big(u), big(v), encode(q)
    )


def meetings(curve):
    """Equal, opposite, either or both at infinity, and unrelated."""
    d, v, u = samples("verify", 3)
    q, n = times_g(curve, d), curve.n
    return [(d * v % n, v, q), (-d * v % n, v, q), (0, v, q), (u, n, q), (n, 0, q), (u, v, q)]


@each_curve
def test_the_products_meet_in_every_way(shim, curve):
    for case in meetings(curve):
        assert single(shim, curve, *case) == expected(curve, *case)


@each_curve
def test_a_batch_has_each_case_in_each_lane(shim, curve):
    cases = [(big(u), big(v), encode(q), expected(curve, u, v, q)) for u, v, q in meetings(curve)]
    for start in range(len(cases)):
        lanes = (cases + cases)[start : start + 4]
        *arguments, sums = (b"".join(column) for column in zip(*lanes, strict=True))
        kernels = shim("table_kernels")
        assert kernels.verify_mult_batch(Out(4 * 65), CURVES.index(curve), *arguments) == sums


@each_curve
@given(data=st.data())
def test_any_scalars_and_point(shim, curve, data):
    u, v, x = (data.draw(carry_heavy(256, (curve.n,))) for _ in range(3))
    q = point_from(curve, x)
    assert single(shim, curve, u, v, q) == expected(curve, u, v, q)


def test_ecdsa_with_equal_and_opposite_products(provec):
    d, u = samples("ecdsa", 2)
    n, key = P256.n, encode(times_g(P256, d))
    r = times_g(P256, 2 * u)[0] % n
    signature = big(r) + big(r * d * pow(u, -1, n) % n)
    for kernel in kernels_here("verify"):
        with using_kernels({"verify": kernel}):
            verify = provec.p256_verify_digest_vartime
            verify(signature, *sized(key), *sized(big(r * d % n)))
            opposite = sized(big(-r * d % n))
            assert refusal(verify, signature, *sized(key), *opposite) == "BAD_SIGNATURE"


def test_sm2_with_equal_and_opposite_products(provec):
    d, t = samples("sm2", 2)
    n, key, s = SM2.n, encode(times_g(SM2, d)), d * t % SM2.n
    digest = big((t - s - times_g(SM2, 2 * s)[0]) % n)
    equal, opposite = big((t - s) % n) + big(s), big((t + s) % n) + big(n - s)
    for kernel in kernels_here("verify"):
        with using_kernels({"verify": kernel}):
            verify = provec.sm2_verify_digest_vartime
            verify(equal, *sized(key), digest)
            # Were infinity taken for x = 0, this digest would pass.
            assert refusal(verify, opposite, *sized(key), opposite[:32]) == "BAD_SIGNATURE"
