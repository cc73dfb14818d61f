"""SM2 key exchange."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.inputs import big
from support.library import Out, sized
from support.protocols import (
    DEFAULT_ID,
    KEY,
    NONCE,
    ORDER,
    base_mult,
    compress,
    flip,
    number,
    private_keys,
    public_key,
    refusal,
)

INITIATOR, RESPONDER = 1, 2
OTHER_KEY = big(0x785129917D45A9EA5437A59356B82338EAADDA6CEB199088F14AE10DEFA229B5)


class Side:
    def __init__(self, provec, role, private, identity=DEFAULT_ID, nonce=None):
        self.provec, self.identity = provec, identity
        self.state = provec.ffi.new("provec_sm2_exchange *")
        arguments = (self.state, Out(65), role, private, *sized(identity))
        if nonce is None:
            self.ephemeral = provec.sm2_exchange_start(*arguments)
        else:
            self.ephemeral = provec.hazardous_sm2_exchange_start(*arguments, nonce)
        self.public = public_key(provec, "sm2", private)

    def derive(self, peer, size=16):
        heard = (*sized(peer.public), *sized(peer.ephemeral), *sized(peer.identity))
        return self.provec.sm2_exchange_derive(self.state, Out(size), size, Out(32), *heard)

    def confirm(self, confirmation):
        self.provec.sm2_exchange_confirm(self.state, confirmation)

    def memory(self):
        return bytes(self.provec.ffi.buffer(self.state))


@pytest.fixture
def sides(provec):
    return Side(provec, INITIATOR, KEY, b"a"), Side(provec, RESPONDER, OTHER_KEY, b"bb")


def test_example_of_the_standard(provec):
    private = big(0x81EB26E941BB5AF16DF116495F90695272AE2CD63D6C4AE1678418BE48230029)
    nonce_a = big(0xD4DE15474DB74D06491C440D305E012400990F3E390C7E87153C12DB2EA60BB3)
    nonce_b = big(0x7E07124814B309489125EAED101113164EBF0F3458C5BD88335C1F9D596243D6)
    a = Side(provec, INITIATOR, private, nonce=nonce_a)
    b = Side(provec, RESPONDER, OTHER_KEY, nonce=nonce_b)
    (key_a, sa), (key_b, sb) = a.derive(b), b.derive(a)
    assert key_a.hex() == key_b.hex() == "6c89347354de2484c60b4ab1fde4c6e5"
    assert sa.hex() == "18c7894b3816df16cf07b05c5ec0bef5d655d58f779cc1b400a4f3884644db88"
    assert sb.hex() == "d3a0fe15dee185ceae907a6b595cc32a266ed7b3367e9983a896dc32fa20f8eb"


def test_agrees_with_the_spec(provec, spec):
    scalars = (big(3), big(1), big(2), big(77))
    function = r"\a b c d -> head (exchangeExample (join a) (join b) (join c) (join d))"
    [expected] = spec("Protocol::SM2Exchange", function, [scalars])
    a = Side(provec, INITIATOR, scalars[0], nonce=scalars[1])
    b = Side(provec, RESPONDER, scalars[2], nonce=scalars[3])
    assert a.derive(b) == (bytes(expected["K"]), bytes(expected["SA"]))
    assert b.derive(a) == (bytes(expected["K"]), bytes(expected["SB"]))


@given(private_keys("sm2"), st.binary(max_size=40), st.integers(1, 100))
def test_both_sides_agree_and_confirm(provec, private, identity, size):
    a, b = Side(provec, INITIATOR, private, identity), Side(provec, RESPONDER, KEY)
    a.public, a.ephemeral = compress(a.public), compress(a.ephemeral)
    (key_a, sa), (key_b, sb) = a.derive(b, size), b.derive(a, size)
    assert key_a == key_b
    a.confirm(sb)
    b.confirm(sa)
    assert not any(a.memory() + b.memory())


@pytest.mark.parametrize("field", ["public", "ephemeral", "identity"])
def test_confirmation_shows_a_changed_message(provec, sides, field):
    a, b = sides
    key_a, sa = a.derive(b)
    setattr(a, field, base_mult(provec, "sm2", 7))
    key_b, sb = b.derive(a)
    assert key_a != key_b
    assert refusal(a.confirm, sb) == refusal(b.confirm, sa) == "CONFIRMATION"


def test_two_initiators_do_not_confirm(provec):
    a, b = Side(provec, INITIATOR, KEY), Side(provec, INITIATOR, OTHER_KEY)
    a.derive(b)
    assert refusal(a.confirm, b.derive(a)[1]) == "CONFIRMATION"


def test_confirmation_cannot_be_reflected_or_tried_twice(sides):
    a, b = sides
    (_, sa), (_, sb) = a.derive(b), b.derive(a)
    assert refusal(a.confirm, sa) == "CONFIRMATION"
    assert refusal(a.confirm, sb) == "EXCHANGE_ORDER"
    assert refusal(b.confirm, flip(sa, 0)) == "CONFIRMATION"


def test_steps_come_once_and_in_order(sides):
    a, b = sides
    assert refusal(a.confirm, bytes(32)) == "EXCHANGE_ORDER"
    assert refusal(a.derive, b) == "EXCHANGE_ORDER"
    b.derive(a)
    assert refusal(b.derive, a) == "EXCHANGE_ORDER"


def ephemeral_term(provec):
    """What NONCE adds to a side's private key."""
    x = number(base_mult(provec, "sm2", number(NONCE))[1:33])
    return (2**127 + x % 2**127) * number(NONCE)


def test_both_terms_of_the_sum_are_equal(provec):
    equal = big(ephemeral_term(provec) % ORDER["sm2"])
    a, b = Side(provec, INITIATOR, KEY), Side(provec, RESPONDER, equal, nonce=NONCE)
    assert a.derive(b)[0] == b.derive(a)[0]


def test_shared_point_at_infinity(provec):
    cancelling = big(-ephemeral_term(provec) % ORDER["sm2"])
    a, b = Side(provec, INITIATOR, KEY), Side(provec, RESPONDER, cancelling, nonce=NONCE)
    assert refusal(a.derive, b) == refusal(b.derive, a) == "EXCHANGE_INFINITY"


@pytest.mark.parametrize(
    ("field", "value", "error"),
    [
        ("public", b"\0", "POINT_INFINITY"),
        ("ephemeral", b"\4" + bytes(64), "POINT_OFF_CURVE"),
        ("identity", bytes(8192), "ID_LENGTH"),
    ],
    ids=["public", "ephemeral", "identity"],
)
def test_bad_peer_ends_the_exchange(sides, field, value, error):
    a, b = sides
    setattr(b, field, value)
    assert refusal(a.derive, b) == error
    assert not any(a.memory())


def test_bad_arguments(provec, sides):
    assert refusal(Side, provec, 0, KEY) == refusal(Side, provec, 3, KEY) == "ROLE"
    assert refusal(Side, provec, INITIATOR, big(ORDER["sm2"] - 1)) == "PRIVATE_KEY"
    assert refusal(Side, provec, INITIATOR, KEY, bytes(8192)) == "ID_LENGTH"
    for k in (0, ORDER["sm2"]):
        assert refusal(Side, provec, INITIATOR, KEY, b"", big(k)) == "NONCE"
    assert refusal(sides[0].derive, sides[1], 0) == "KEY_LENGTH"
