"""The public calls on points: the ladders, decoding, and what they share with the other two."""

from functools import cache

import pytest
from hypothesis import given, settings

from support.affine import CURVES, add, compress, encode, lift, multiply, point_from
from support.batches import batch
from support.inputs import big, carry_heavy, samples
from support.kernels import on_each_kernel
from support.library import Length, Out, Refused, sized, using_kernels


class Calls:
    """One curve's calls, on integers and bytes."""

    def __init__(self, provec, curve):
        self.named = lambda name: getattr(provec, f"{curve.name}_{name}")

    def decode(self, point):
        return self.named("decode_point")(Out(65), *sized(point))

    def mult(self, scalar, point):
        return self.named("mult")(Out(65), Length(), big(scalar), *sized(point))

    def double_mult(self, u, p, v, q):
        call = self.named("double_mult_vartime")
        return call(Out(65), Length(), big(u), *sized(p), big(v), *sized(q))


@pytest.fixture(params=CURVES)
def curve(request):
    return CURVES[request.param]


@pytest.fixture
def calls(provec, curve):
    return Calls(provec, curve)


def malformed(curve):
    """Bytes that are no point, with the end of their status's name."""
    x, y = point = point_from(curve, 1)
    whole, short = encode(point), compress(point)
    no_x = next(x for x in range(99) if not lift(curve, x))
    wrong_lengths = [b"", bytes(2), bytes(33), bytes(65), b"\x04", whole[:33], whole[:64]]
    wrong_lengths += [whole + b"\0", short[:32], short + b"\0", short + big(y), whole * 40]
    return [
        *[(data, "LENGTH") for data in wrong_lengths],
        *[(bytes([prefix]) + whole[1:], "PREFIX") for prefix in (1, 5, 6, 7, 0x84, 0xFF)],
        (encode((x + curve.p, y)), "RANGE"),
        (encode((x, curve.p)), "RANGE"),
        (compress((x + curve.p, y)), "RANGE"),
        (compress((curve.p, 0)), "RANGE"),
        (encode((x, y + 1)), "OFF_CURVE"),
        (encode((0, 0)), "OFF_CURVE"),
        (compress((no_x, 0)), "OFF_CURVE"),
    ]


each_ladder = on_each_kernel("mult")


@cache
def edge_cases(curve):
    """Scalars around every edge, on a point with x = 0 and on another, with their products.

    The Co-Z paper is wrong for 3 and 4. Both ladders would meet infinity for 0, 1, n - 2 and n - 1,
    and the usual recovery of Z divides by x. For (n - 1) / 2, Hamburg's two points end up equal."""
    n, padding_changes = curve.n, 2**256 - curve.n
    edges = (0, n, n // 2, n // 3, 2**255, padding_changes, 2**256)
    scalars = [k for edge in edges for k in range(max(edge - 4, 0), min(edge + 5, 2**256))]
    points = [lift(curve, 0), point_from(curve, 1)]
    return [(k, encode(p), encode(multiply(curve, k, p))) for k in scalars for p in points]


@settings(max_examples=20)
@given(scalar=carry_heavy(), x=carry_heavy())
def test_ladder_multiplies(each_ladder, curve, scalar, x):
    point = point_from(curve, x)
    product = Calls(each_ladder, curve).mult(scalar, encode(point))
    assert product == encode(multiply(curve, scalar, point))


def test_ladder_at_the_edges(each_ladder, curve):
    for scalar, point, product in edge_cases(curve):
        assert Calls(each_ladder, curve).mult(scalar, point) == product


@pytest.mark.usefixtures("tier")
def test_batch_ladder_has_each_edge_in_each_lane(curve):
    for first in range(8):
        cases = edge_cases(curve)[-first:] + edge_cases(curve)[:-first]
        answers = batch(f"{curve.name}_mult", [(big(k), point) for k, point, _ in cases])
        assert answers == [("OK", product) for _, _, product in cases]


@pytest.mark.parametrize(("kernel", "method"), [("coz", "ladder"), ("hamburg", "hamburg")])
def test_ladder_matches_the_spec(calls, curve, spec, kernel, method):
    module = curve.name.upper()
    scalars = [*samples("ladder", 4), 0, 1, curve.n - 2, curve.n - 1, 2**256 - 1]
    xs = [*samples("ladder points", len(scalars) - 1), 0]
    cases = [(k, encode(point_from(curve, x))) for k, x in zip(scalars, xs, strict=True)]
    function = rf"\(k : [256]) P -> encodePoint ({method} {module}::curve k (pointOfBytes P))"
    results = spec("Weierstrass::LadderChecks", function, cases)
    with using_kernels({"mult": kernel}):
        for case, result in zip(cases, results, strict=True):
            assert calls.mult(*case).ljust(65, b"\0") == bytes(result)


@given(x=carry_heavy())
def test_both_forms_decode(calls, curve, x):
    x, y = point_from(curve, x)
    for point in (x, y), (x, curve.p - y):
        assert calls.decode(encode(point)) == calls.decode(compress(point)) == encode(point)


def test_every_call_names_what_is_wrong_with_a_point(calls, curve):
    good = encode((curve.gx, curve.gy))
    for data, reason in malformed(curve):
        for call, arguments, output in [
            (calls.decode, (data,), bytes(65)),
            (calls.mult, (5, data), b""),
            (calls.double_mult, (5, data, 7, good), b""),
            (calls.double_mult, (5, good, 7, data), b""),
            (calls.double_mult, (5, b"\0", 7, data), b""),
        ]:
            with pytest.raises(Refused, match=f"^PROVEC_ERR_POINT_{reason}$") as refusal:
                call(*arguments)
            assert refusal.value.outputs == [output]


def test_decoding_matches_the_spec(provec, curve, spec):
    points = [point_from(curve, x) for x in samples("decode", 2)]
    cases = [data for data, _ in malformed(curve) if len(data) < 99]
    cases += [b"\0", *map(encode, points), *map(compress, points)]
    function = f"decodePoint {curve.name.upper()}::curve"
    expected = spec("Weierstrass::LadderChecks", function, [(data,) for data in cases])
    for data, (status, point) in zip(cases, expected, strict=True):
        out = provec.ffi.new("uint8_t[65]", b"\xff" * 64)
        assert getattr(provec.lib, f"provec_{curve.name}_decode_point")(out, *sized(data)) == status
        assert list(out) == point


def test_only_the_multiplications_take_infinity(calls, curve):
    g, infinity = (curve.gx, curve.gy), b"\0"
    with pytest.raises(Refused, match="PROVEC_ERR_POINT_INFINITY"):
        calls.decode(infinity)
    assert calls.mult(5, infinity) == calls.double_mult(5, infinity, 7, infinity) == infinity
    assert calls.double_mult(5, compress(g), 7, infinity) == encode(multiply(curve, 5, g))
    assert calls.double_mult(5, infinity, 7, compress(g)) == encode(multiply(curve, 7, g))


def test_each_null_pointer_is_refused(calls, curve):
    g = sized(encode((curve.gx, curve.gy)))
    for name, arguments in {
        "decode_point": [Out(65), *g],
        "mult": [Out(65), [99], big(5), *g],
        "base_mult": [Out(65), [99], big(5)],
        "double_mult_vartime": [Out(65), [99], big(5), *g, big(7), *g],
    }.items():
        for i in (i for i, argument in enumerate(arguments) if not isinstance(argument, int)):
            with pytest.raises(Refused, match="PROVEC_ERR_NULL") as refusal:
                calls.named(name)(*arguments[:i], None, *arguments[i + 1 :])
            assert refusal.value.outputs == [bytes(65)] * (i > 0)


def test_output_may_overlap_the_inputs(provec, calls, curve):
    g = (curve.gx, curve.gy)
    five = multiply(curve, 5, g)
    for name, inputs, expected in [
        ("decode_point", lambda k, point: (point, 33), g),
        ("mult", lambda k, point: ([0], k, point, 33), five),
        ("base_mult", lambda k, point: ([0], k), five),
        (
            "double_mult_vartime",
            lambda k, point: ([0], *(k, point, 33) * 2),
            add(curve, five, five),
        ),
    ]:
        buffer = provec.ffi.new("uint8_t[65]", big(5) + compress(g))
        calls.named(name)(buffer, *inputs(buffer, buffer + 32))
        assert bytes(buffer) == encode(expected)
