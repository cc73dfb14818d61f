"""Arithmetic modulo p and n, and safegcd, against Python's integers and the spec."""

import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curves import P256, P25519, SM2
from support.inputs import big, carry_heavy, samples
from support.library import Out

# In the order of tests/shims/modular.c.
MODULI = [P256.p, P256.n, SM2.p, SM2.n, P25519]
OPERATORS = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}

each_modulus = pytest.mark.parametrize(
    "which", range(5), ids=["p256-p", "p256-n", "sm2-p", "sm2-n", "x25519-p"]
)


def edges(m):
    near = [0, 1, 2, m // 2, m // 2 + 1, m - 2, m - 1, m, m + 1, 2 * m - 1, 2 * m, 2**255]
    return [number for number in near if number < 2**256] + [2**256 - 1]


def numbers(m):
    return carry_heavy(256, (m, m // 2))


def check_unary(modular, which, a):
    m = MODULI[which]
    assert modular.mod_is_reduced(big(a), which) == (a < m)
    assert modular.mod_in_range(big(a), which) == (0 < a < m)
    assert modular.mod_is_zero(big(a), which) == (a % m == 0)
    assert modular.mod_reduce(Out(32), big(a), which) == big(a % m)
    assert modular.mod_inv(Out(32), big(a), which) == big(pow(a, -1, m) if a % m else 0)


def check_binary(modular, which, a, b):
    for name, apply in OPERATORS.items():
        result = getattr(modular, f"mod_{name}")(Out(32), big(a), big(b), which)
        assert result == big(apply(a, b) % MODULI[which]), name


@each_modulus
def test_edge_values(shim, which):
    values = edges(MODULI[which])
    for a in values:
        check_unary(shim("modular"), which, a)
        for b in values:
            check_binary(shim("modular"), which, a, b)


@each_modulus
@given(data=st.data())
def test_any_values(shim, which, data):
    a, b = (data.draw(numbers(MODULI[which])) for _ in range(2))
    check_unary(shim("modular"), which, a)
    check_binary(shim("modular"), which, a, b)


@each_modulus
def test_powers_of_two_give_the_largest_matrix_entries(shim, which):
    for bit in range(256):
        check_unary(shim("modular"), which, 2**bit)
        check_unary(shim("modular"), which, (MODULI[which] - 2**bit) % 2**256)


@each_modulus
def test_the_output_may_be_the_inputs(shim, which):
    modular, m = shim("modular"), MODULI[which]
    [a] = samples("aliased", 1)
    expected = {"reduce": a, "inv": pow(a, -1, m), "add": 2 * a, "sub": 0, "mul": a * a}
    for name, value in expected.items():
        memory = modular.ffi.new("uint8_t[32]", big(a))
        getattr(modular.lib, f"mod_{name}")(*[memory] * (3 if name in OPERATORS else 2), which)
        assert bytes(memory) == big(value % m), name


@each_modulus
def test_agrees_with_the_spec(shim, spec, which):
    m = MODULI[which]
    values = [0, 1, m - 1, m, *samples("modular", 8)]
    cases = list(zip(values, reversed(values), strict=True))
    function = rf"""\a b -> ([F::add x y, F::sub x y, F::mul x y, invert x]
                             where [x, y] = map fromInteger [a, b] : [2](Z {m}))"""
    for (a, b), expected in zip(cases, spec("Safegcd", function, cases), strict=True):
        calls = [(name, big(a), big(b)) for name in OPERATORS] + [("inv", big(a))]
        results = [getattr(shim("modular"), f"mod_{f}")(Out(32), *xs, which) for f, *xs in calls]
        assert results == list(map(big, expected))
