"""The lane-wise field at the limits of its limb bounds, against Python's integers."""

import operator
import random

import pytest

from fev_constants import NARROW, WIDE
from support.affine import CURVES
from support.inputs import big, samples
from support.library import Out, Words, load_shim
from support.wide import build_id, narrow_tiers, wide_builds

# Each operation with the bounds of its operands (t for tight, l for loose), the bound of its
# result, and its meaning.
OPERATIONS = {
    "add_loose": ("tt", "l", operator.add),
    "sub_loose": ("tt", "l", operator.sub),
    "neg": ("l", "t", operator.neg),
    "add": ("ll", "t", operator.add),
    "sub": ("ll", "t", operator.sub),
    "twice_sub_both": ("lll", "t", lambda a, b, c: 2 * a - b - c),
    "triple": ("l", "t", lambda a: 3 * a),
    "mul": ("ll", "t", operator.mul),
    "sqr": ("l", "t", lambda a: a * a),
    "sqr_sub_both": ("lll", "t", lambda a, b, c: a * a - b - c),
    "mul_add_mul": ("ltlt", "t", lambda a, b, c, d: a * b + c * d),
    "mul_sub_mul": ("ltlt", "t", lambda a, b, c, d: a * b - c * d),
}
# Each build with its lanes and the bits of its multiplier.
BUILDS = [
    *((tier, 4, 64 if tier == "portable" else 32) for tier in narrow_tiers()),
    *wide_builds("avx512", 8, 32),
    *wide_builds("ifma", 4, 52),
    *wide_builds("ifma", 8, 52),
]


class Field:
    """One build of fev. An element is a list of lanes, and a lane a list of limbs."""

    def __init__(self, curve, build, lanes, multiplier):
        self.shim = load_shim(f"fev_{curve.name}_{lanes}x{multiplier}", build)
        layout = NARROW if multiplier == 32 else WIDE
        self.p, self.layout = curve.p, layout
        self.bounds = {"t": layout.tight, "l": layout.loose}
        self.lanes = lanes
        self.size = self.lanes * len(layout.tight)
        self.rng = random.Random(1)

    def value(self, lane):
        return self.layout.weigh(lane) * pow(self.layout.factor, -1, self.p) % self.p

    def lane(self, bound):
        """All zeros, all at the bound, or each limb at an edge or anywhere."""
        bounds, ones = self.bounds[bound], 2**self.layout.bits - 1
        mixed = [self.rng.choice([0, b, min(b, ones), self.rng.randint(0, b)]) for b in bounds]
        return self.rng.choice([[0] * len(bounds), bounds, mixed, mixed])

    def element(self, bound):
        return [self.lane(bound) for _ in range(self.lanes)]

    def near_multiples(self):
        """Loose elements with one lane at or beside a multiple of p, or of 2^256."""
        numbers = [k * m + d for m in (self.p, 2**256) for k in range(5) for d in (-1, 0, 1)]
        for index, number in enumerate(numbers):
            limbs = self.layout.limbs(number)
            if number >= 0 and limbs[-1] <= self.layout.loose[-1]:
                element = self.element("l")
                element[index % len(element)] = limbs
                yield element

    def values(self, words, bound="t"):
        """The value in each lane of a result, whose limbs must be within the bound."""
        lanes = [words[i :: self.lanes] for i in range(self.lanes)]
        assert all(all(map(operator.le, lane, self.bounds[bound])) for lane in lanes)
        return list(map(self.value, lanes))

    def apply(self, name, operands, bound="t"):
        words = [word for operand in operands for word in flat(operand)]
        words += [0] * (4 * self.size - len(words))
        return self.values(getattr(self.shim, name)(Words(self.size), words), bound)

    def check(self, name, operands, meaning, bound="t"):
        lanes = zip(*operands, strict=True)
        expected = [meaning(*map(self.value, lane)) % self.p for lane in lanes]
        assert self.apply(name, operands, bound) == expected


def flat(element):
    return [word for limb in zip(*element, strict=True) for word in limb]


@pytest.fixture(params=CURVES)
def curve(request):
    return CURVES[request.param]


@pytest.fixture(params=BUILDS, ids=build_id)
def field(request, curve):
    return Field(curve, *request.param)


@pytest.mark.parametrize("name", OPERATIONS)
def test_operation_keeps_its_bounds(field, name):
    before, after, meaning = OPERATIONS[name]
    for _ in range(30):
        field.check(name, [field.element(bound) for bound in before], meaning, after)


def test_zero_in_one_lane_harms_no_other_inverse(field):
    for a in field.near_multiples():
        field.check("invert", [a], lambda x: pow(x, field.p - 2, field.p))


def test_every_multiple_of_p_is_zero(field):
    for a in field.near_multiples():
        operands = [a, field.element("t"), field.element("t")]
        field.check("second_if_zero", operands, lambda x, y, z: z if x else y)


def test_bytes_are_those_of_the_least_number(field):
    edges = [0, 1, field.p - 1, 2**255, 2**256 - field.p - 1, 2**256 - field.p]
    lanes = field.lanes
    spelt = [[field.layout.limbs(x * field.layout.factor % field.p)] * lanes for x in edges]
    for a in [*field.near_multiples(), *spelt]:
        expected = b"".join(big(field.value(lane)) for lane in a)
        assert field.shim.to_bytes(Out(32 * lanes), flat(a)) == expected


def test_any_number_is_read(field):
    p, lanes = field.p, field.lanes
    numbers = [0, p - 1, p, 2**256 - 1, *samples("lane numbers", 36)]
    for start in range(0, len(numbers), lanes):
        group = numbers[start : start + lanes]
        read = field.shim.from_bytes(Words(field.size), b"".join(map(big, group)))
        assert field.values(read) == [x % p for x in group]
        words = [[x >> 64 * j & 2**64 - 1 for j in range(4)] for x in group]
        assert field.apply("from_stored", [words]) == [x * pow(2, -260, p) % p for x in group]
