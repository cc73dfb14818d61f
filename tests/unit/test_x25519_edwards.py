"""Edwards key generation and the closing division, against affine arithmetic and the spec."""

import itertools

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from hypothesis import given

import edwards_table
from curves import P25519 as P
from support.inputs import carry_heavy, little, samples
from support.kernels import on_each_kernel
from support.library import Out

each_keygen = on_each_kernel("x25519_keygen")

NEUTRAL = (0, 1)
ROWS = edwards_table.rows()
# Cheng et al.'s point_dbl doubles this point into limbs that overflow in the next point_add.
OVERFLOWS = (
    0x1D391D6F60A433A7CDED87D89F6E7444BD27BD5679589AA7B61883FE5778899B0,
    0x1EB9D5417A70802D6F19ED59DE343B43D99F5D5AAF2EA00929462BB7558302037,
    0x708A6D7CFE16583E5EC940CCBEF37EEFE153F4F130B7B20394FDE3F2CAB6DE9B,
)
# Their top digit is 8, which Cheng et al. exclude.
TOP_DIGIT_EIGHT = [0x78 * 2**248, 2**255 - 8]


def over(x, z):
    return x * pow(z, P - 2, P) % P


def digit(window):
    return (window + 1) // 2 - 16 * (window >> 4)


def multiple(row, factor):
    x, y = [NEUTRAL, *ROWS[row]][abs(factor)]
    return -x % P if factor < 0 else x, y


def check_double_and_add(shim, x, y, z, row, windows):
    given_point = b"".join(little(n % P) * 4 for n in (x, y, z, over(x * y, z)))
    out = shim("edwards").double_and_add(Out(512), given_point, row, windows)
    numbers = [int.from_bytes(out[i : i + 32], "little") for i in range(0, 512, 32)]
    point = (over(x, z), over(y, z))
    for lane, window in enumerate(windows):
        x3, y3, z3, t3 = numbers[lane::4]
        expected = edwards_table.add(edwards_table.add(point, point), multiple(row, digit(window)))
        assert (over(x3, z3), over(y3, z3)) == expected
        assert over(t3, z3) == expected[0] * expected[1] % P


def check_public_keys(provec, numbers):
    keys = list(map(little, numbers))
    expected = [
        X25519PrivateKey.from_private_bytes(k).public_key().public_bytes_raw() for k in keys
    ]
    assert [provec.x25519_public_key(Out(32), key) for key in keys] == expected
    batch = provec.x25519_public_key_batch(Out(32 * len(keys)), b"".join(keys), len(keys))
    assert batch == b"".join(expected)


def test_the_doubling_that_overflows_in_cheng_et_al(shim):
    for first in range(0, 32, 4):
        check_double_and_add(shim, *OVERFLOWS, 0, list(range(first, first + 4)))


@pytest.mark.parametrize("y", [1, P - 1], ids=["neutral", "order-2"])
def test_the_formulas_have_no_exception(shim, y):
    check_double_and_add(shim, 0, y, 1, 63, [0, 15, 16, 31])


def test_a_sum_may_double_or_cancel(shim):
    check_double_and_add(shim, *edwards_table.BASE, 1, 0, [3, 4, 27, 28])


@given(number=carry_heavy(256))
def test_the_digits_add_up_to_the_clamped_key(shim, number):
    windows = shim("edwards").windows_of(Out(64), little(number))
    total = sum(digit(window) * 16**i for i, window in enumerate(windows))
    assert max(windows) < 32
    assert total == number & (2**254 - 8) | 2**254


def test_a_top_digit_of_eight(shim):
    for number in TOP_DIGIT_EIGHT:
        assert digit(shim("edwards").windows_of(Out(64), little(number))[63]) == 8


def test_keys_with_a_top_digit_of_eight(each_keygen):
    check_public_keys(each_keygen, TOP_DIGIT_EIGHT * 2)


def test_every_window_in_every_row(each_keygen):
    """Each pair of nibbles, repeated, gives a row each of its windows that clamping allows."""
    check_public_keys(each_keygen, [int(f"{byte:02x}" * 32, 16) for byte in range(256)])


@pytest.mark.parametrize("zero", [0, P])
def test_a_zero_denominator_harms_no_other_lane(shim, zero):
    xs, zs = samples("numerators", 4, 255), [z | 2**254 for z in samples("denominators", 4, 254)]
    for vanish in itertools.product([False, True], repeat=4):
        given_zs = [zero if gone else z for z, gone in zip(zs, vanish, strict=True)]
        operands = (b"".join(map(little, numbers)) for numbers in (xs, given_zs))
        expected = b"".join(little(over(x, z)) for x, z in zip(xs, given_zs, strict=True))
        assert shim("edwards").divide_lanes(Out(128), *operands) == expected


@given(x=carry_heavy(256, (P, 2 * P)), z=carry_heavy(256, (0, P, 2 * P)))
def test_division_takes_any_256_bits(shim, x, z):
    assert shim("edwards").divide(Out(32), little(x), little(z)) == little(over(x, z))


def test_matches_the_spec(provec, spec):
    keys = [little(number) for number in [*TOP_DIGIT_EIGHT, *samples("edwards", 2)]]
    expected = spec("Edwards::KeyGeneration", "edwardsPublicKey", [(key,) for key in keys])
    assert [provec.x25519_public_key(Out(32), key) for key in keys] == list(map(bytes, expected))
