"""Signatures to and from strict DER."""

import pytest
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from hypothesis import given
from hypothesis import strategies as st

from support.inputs import big, samples
from support.library import Length, Out, Refused, library, sized
from support.protocols import der, der_integer, flip, refusal

EDGES = [0, 2**256 - 1, *(2**bits - less for bits in range(7, 256, 8) for less in (0, 1))]
ONE = der_integer(1)
GOOD = der(0x30, ONE + ONE)


def to_der(raw):
    return library().signature_to_der(Out(72), Length(), raw)


def from_der(encoded):
    return library().signature_from_der(Out(64), *sized(encoded))


def test_every_pair_of_lengths():
    for r in EDGES:
        for s in EDGES:
            encoded = encode_dss_signature(r, s)
            assert to_der(big(r) + big(s)) == encoded
            assert from_der(encoded) == big(r) + big(s)


def test_agrees_with_the_spec(spec):
    raws = [big(x >> 9 * i) + big(x) for i, x in enumerate(samples("der", 16))]
    expected = spec("Protocol::DER", "derSignature", [(raw,) for raw in raws])
    assert [list(to_der(raw)) for raw in raws] == [e["bytes"][: e["length"]] for e in expected]


@pytest.mark.parametrize(
    "encoded",
    [
        pytest.param(b"", id="empty"),
        pytest.param(GOOD + b"\0", id="trailing zero"),
        pytest.param(GOOD + bytes(200), id="long trailer"),
        pytest.param(b"\x30\x81" + GOOD[1:], id="long form"),
        pytest.param(b"\x30\x80" + GOOD[2:] + b"\0\0", id="indefinite length"),
        pytest.param(der(0x31, ONE + ONE), id="set"),
        pytest.param(der(0x30, ONE), id="one integer"),
        pytest.param(der(0x30, ONE * 3), id="three integers"),
        pytest.param(der(0x30, der(2, b"") + ONE), id="empty integer"),
        pytest.param(der(0x30, der(2, b"\0\x01") + ONE), id="needless zero"),
        pytest.param(der(0x30, ONE + der(2, b"\x80")), id="negative"),
        pytest.param(der(0x30, der_integer(2**256) + ONE), id="257 bits"),
        pytest.param(der(0x30, ONE + der_integer(0))[:-1], id="last zero cut off"),
    ],
)
def test_refuses(encoded):
    assert refusal(from_der, encoded) == "SIGNATURE_DER"


@given(st.sampled_from(EDGES), st.sampled_from(EDGES), st.integers(0, 575))
def test_no_two_encodings_give_one_signature(r, s, bit):
    changed = flip(encode_dss_signature(r, s), bit)
    try:
        assert to_der(from_der(changed)) == changed
    except Refused as error:
        assert error.status == "PROVEC_ERR_SIGNATURE_DER"


def test_converts_in_place():
    provec, raw = library(), big(2**255) + big(5)
    buffer, length = provec.ffi.new("uint8_t[72]", raw), provec.ffi.new("size_t *")
    provec.signature_to_der(buffer, length, buffer)
    assert bytes(buffer)[: length[0]] == encode_dss_signature(2**255, 5)
    provec.signature_from_der(buffer, buffer, length[0])
    assert bytes(buffer)[:64] == raw
