"""The X25519 field at the limits of its limb bounds, which no public input is known to reach."""

import itertools
import operator
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.inputs import little, samples
from support.library import Out, Words, load_shim, tiers
from support.wide import build_id, narrow_tiers, wide_builds

P = 2**255 - 19
# For each radix, the largest limbs: see impl/field/fe4_mul.9x29.h and fe4_mul.5x51.h.
CARRIED = {
    29: [2**29 + 2**24] + [2**29 + 2**20] * 7 + [2**23 + 2**20],
    51: [2**51 + 2**16] * 5,
}
LOOSE = {
    29: [3 * 2**29 + 2**24] + [3 * 2**29 + 2**20] * 6 + [2**29 + 2**20, 2**25 + 2**24],
    51: [2**52 - 1] * 5,
}
FOUR_LANES = [*((tier, 4, 29) for tier in narrow_tiers()), *wide_builds("ifma", 4, 51)]
FOUR_LANES += [("avx2", "doubles")] * ("avx2" in tiers())
EIGHT_LANES = [*wide_builds("avx512", 8, 29), *wide_builds("ifma", 8, 51)]


class Field:
    """One build of fe4. An element is a list of lanes, and a lane a list of limbs."""

    def __init__(self, build, width, bits):
        self.shim = load_shim(f"fe4_{width}x{bits}", build)
        self.width, self.bits = width, bits
        self.carried, self.loose = CARRIED[bits], LOOSE[bits]

    def limbs(self, number):
        top = len(self.carried) - 1
        lower = [number >> self.bits * i & (2**self.bits - 1) for i in range(top)]
        return [*lower, number >> self.bits * top]

    def value(self, lane):
        return sum(limb << self.bits * i for i, limb in enumerate(lane))

    def elements(self, bounds):
        def limb(most):
            return st.sampled_from([0, most, min(2**self.bits - 1, most)]) | st.integers(0, most)

        return st.tuples(*[st.tuples(*map(limb, bounds))] * self.width)

    def apply(self, name, bounds, *operands):
        """The residue in each lane of a result, whose limbs must be within bounds."""
        count = len(bounds)
        words = getattr(self.shim, name)(Words(count * self.width), *map(self.words, operands))
        limbs = list(map(self.stands_for, words))
        assert all(map(operator.le, map(abs, limbs), bounds * self.width))
        return [self.value(limbs[i : i + count]) % P for i in range(0, len(limbs), count)]

    def check(self, name, bounds, function, *operands):
        expected = [function(*map(self.value, lanes)) % P for lanes in zip(*operands, strict=True)]
        assert self.apply(name, bounds, *operands) == expected

    def words(self, element):
        return [limb for lane in element for limb in lane]

    def stands_for(self, word):
        return word

    def check_sums(self, a, b):
        self.check("add", self.loose, operator.add, a, b)
        self.check("sub", self.loose, operator.sub, a, b)

    def check_products(self, a, b):
        self.check("mul", self.carried, operator.mul, a, b)
        self.check("sqr", self.carried, lambda x: x * x, a)
        self.check_a24(a, b)

    def check_a24(self, a, b):
        self.check("add_a24_times", self.carried, lambda x, y: x + 121665 * y, a, b)

    def check_encoding(self, a):
        expected = b"".join(little(self.value(lane) % P) for lane in a)
        assert self.shim.to_bytes(Out(32 * self.width), self.words(a)) == expected

    def check_between_steps(self, s, t):
        (s0, s1, _, _), (t0, t1, x3, z3) = map(self.value, s), map(self.value, t)
        x2, z2 = s0 - s1, 2 * t0 + t1
        expected = [(x2 + z2) % P, (x2 - z2) % P, (x3 + z3) % P, (x3 - z3) % P]
        assert self.apply("between_steps", self.loose, s, t) == expected


class DoublesField(Field):
    """The layout of impl/field/fe4.doubles.h, whose limbs have either sign."""

    def __init__(self, build):
        self.shim = load_shim("fe4_doubles", build)
        self.width, self.bits = 4, 51
        self.carried, self.loose = [2**50 + 2**23] * 5, [2**51 + 2**24] * 5

    def limbs(self, number):
        raised = number + self.value([2**50] * 5)
        lowest, *others = (limb - 2**50 for limb in super().limbs(raised % 2**255))
        return [lowest + 19 * (raised >> 255), *others]

    def elements(self, bounds):
        limb = st.sampled_from([0, 1, -1, bounds[0], -bounds[0]]) | st.integers(
            -bounds[0], bounds[0]
        )
        return st.tuples(*[st.tuples(*[limb] * 5)] * 4)

    def words(self, element):
        return [
            int.from_bytes(struct.pack("<d", limb), "little") for limb in super().words(element)
        ]

    def stands_for(self, word):
        [number] = struct.unpack("<d", word.to_bytes(8, "little"))
        assert number.is_integer()
        return int(number)

    def check_a24(self, a, b):
        carried = [[limb // 2 for limb in lane] for lane in a]
        self.check("add_a24_times", self.loose, lambda x, y: x + 121665 * y, carried, b)


class ScalarField(Field):
    """The layout of impl/field/fe4_mul.scalar.h, on one lane."""

    def __init__(self, build):
        self.shim = load_shim("fe4_1x64", build)
        self.width, self.bits = 1, 51
        self.carried, self.loose = CARRIED[51], [5 * 2**51 + 2**16] * 5


def field_of(build, *layout):
    special = {("doubles",): DoublesField, ("scalar",): ScalarField}
    return special[layout](build) if layout in special else Field(build, *layout)


@pytest.fixture(params=[("portable", "scalar"), *FOUR_LANES, *EIGHT_LANES], ids=build_id)
def field(request):
    return field_of(*request.param)


@pytest.fixture(params=FOUR_LANES, ids=build_id)
def quad(request):
    return field_of(*request.param)


@given(data=st.data())
def test_sum_difference_and_encoding(field, data):
    a, b = (data.draw(field.elements(field.carried)) for _ in range(2))
    field.check_sums(a, b)
    field.check_encoding(a)


@given(data=st.data())
def test_products(field, data):
    field.check_products(*(data.draw(field.elements(field.loose)) for _ in range(2)))


def test_the_largest_limbs(field):
    zero, carried, loose = ([x] * field.width for x in (field.limbs(0), field.carried, field.loose))
    field.check_sums(carried, carried)
    field.check_sums(zero, carried)
    field.check_products(loose, loose)
    field.check_encoding(carried)


@pytest.mark.skipif("avx2" not in tiers(), reason="needs the tier avx2")
def test_the_largest_doubles_of_either_sign():
    field = DoublesField("avx2")
    for signs in itertools.product([1, -1], repeat=5):
        lanes = [signs, [-sign for sign in signs], [1] * 5, [-1] * 5]
        carried, loose = (
            [[s * most[0] for s in lane] for lane in lanes] for most in (field.carried, field.loose)
        )
        for turn in range(4):
            field.check_products(loose, loose[turn:] + loose[:turn])
            field.check_sums(carried, carried[turn:] + carried[:turn])
            field.check_between_steps(carried, carried[turn:] + carried[:turn])
        field.check_encoding(carried)


def test_encoding_around_p(field):
    numbers = [P - 1, P, P + 18, 2**255]
    for turn in range(4):
        field.check_encoding([field.limbs(numbers[(turn + i) % 4]) for i in range(field.width)])


def test_the_square_that_cheng_et_al_get_wrong(field):
    root = [field.limbs(2**232 + 2**29)] * field.width
    field.check_products(root, root)


@given(data=st.data())
def test_no_limb_goes_negative_between_4way_steps(quad, data):
    quad.check_between_steps(*(data.draw(quad.elements(quad.carried)) for _ in range(2)))


def test_the_limbs_that_hisil_et_al_get_wrong(quad):
    zero = quad.limbs(0)
    quad.check_between_steps([zero] * 4, [quad.limbs(2**255 - 1)] * 4)  # their limb 0 goes negative
    quad.check_between_steps([zero] * 4, [zero] * 4)  # their 2p has 36 too much
    quad.check_between_steps([zero] + [quad.carried] * 3, [quad.carried] * 4)


def test_field_matches_the_spec(field, spec):
    numbers = [number % P for number in samples("fe4", 32, 255)]
    pairs = list(zip(numbers[:16], numbers[16:], strict=True))
    function = r"\(a : Z (2 ^^ 255 - 19)) b -> [add a b, sub a b, mul a b, sqr a]"
    for pair, expected in zip(pairs, spec("Field", function, pairs), strict=True):
        a, b = ([field.limbs(number)] * field.width for number in pair)
        results = [field.apply(name, field.loose, a, b) for name in ("add", "sub", "mul")]
        results.append(field.apply("sqr", field.carried, a))
        assert results == [[n] * field.width for n in expected]
