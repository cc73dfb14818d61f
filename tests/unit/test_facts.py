"""What can be checked of the facts in spec/Facts.cry: that the moduli are prime, and the orders."""

import json
from math import isqrt
from pathlib import Path

import pytest

from curves import CURVES, P25519
from support.affine import add, multiply

CERTIFICATES = {
    entry["prime"]: entry
    for entry in json.loads(Path(__file__).with_name("prime_certificates.json").read_text())
}
ORDER_25519 = 2**252 + 27742317777372353535851937790883648493


def is_certified(number, certificates=CERTIFICATES):
    """Pratt's test: a number is prime if some root has the order number - 1 modulo it."""
    if number <= 10**6:
        return number > 1 and all(number % d for d in range(2, isqrt(number) + 1))
    root, factors = certificates[number]["root"], certificates[number]["factors"]
    rest = number - 1
    for factor in factors:
        while rest % factor == 0:
            rest //= factor
    return (
        rest == 1
        and pow(root, number - 1, number) == 1
        and all(pow(root, (number - 1) // factor, number) != 1 for factor in factors)
        and all(is_certified(factor, certificates) for factor in factors)
    )


@pytest.mark.parametrize("number", [P25519, ORDER_25519, *(m for c in CURVES for m in (c.p, c.n))])
def test_each_modulus_is_prime(number):
    assert is_certified(number)


@pytest.mark.parametrize("factors", [[2, 3, 5, 11, 23], [2], []])
def test_a_carmichael_number_has_no_certificate(factors):
    number = 19 * 199 * 271  # 2 * 3^4 * 5^2 * 11 * 23 + 1
    for root in range(2, 200):
        assert not is_certified(number, {number: {"root": root, "factors": factors}})


@pytest.mark.parametrize("curve", CURVES, ids=lambda curve: curve.name)
def test_the_group_has_the_order_n(curve):
    """The prime n divides the order, and Hasse's bound leaves no room for 2n."""
    g = curve.gx, curve.gy
    assert (curve.gy**2 - curve.gx**3 + 3 * curve.gx - curve.b) % curve.p == 0
    assert (27 * curve.b**2 - 108) % curve.p != 0
    assert add(curve, multiply(curve, curve.n - 1, g), g) is None
    assert 2 * curve.n > curve.p + 1 + 2 * (isqrt(curve.p) + 1)
