"""The public X25519 calls against Python's integers, OpenSSL, the spec and RFC 7748."""

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from hypothesis import given
from hypothesis import strategies as st

from support.inputs import carry_heavy, little, samples
from support.kernels import on_each_kernel
from support.library import Out, Refused, Words
from support.montgomery import CURVE25519, P, ladder

NINE = little(9)
ZERO = bytes(32)
ORDER_8 = (
    325606250916557431795983626356110631294008115727848805560023387167927233504,
    39382357235489614581723060781553021112529911719440698176882885853963445705823,
)
SMALL_ORDER = [little(u + top) for u in (0, 1, P - 1, P, P + 1, *ORDER_8) for top in (0, 2**255)]

keys = carry_heavy().map(little)
points = carry_heavy(near=(P, 2**255)).map(little)

each_single = on_each_kernel("x25519")
each_batch = on_each_kernel("x25519_batch")
each_keygen = on_each_kernel("x25519_keygen")
each_kernel = on_each_kernel("x25519", "x25519_batch", "x25519_keygen")


def reference(key, point):
    k = int.from_bytes(key, "little") & (2**254 - 8) | 2**254
    return little(ladder(CURVE25519, k, int.from_bytes(point, "little") % 2**255))


def openssl(key, point):
    try:
        peer = X25519PublicKey.from_public_bytes(point)
        return X25519PrivateKey.from_private_bytes(key).exchange(peer)
    except ValueError:
        return ZERO


def split(joined):
    return [joined[i : i + 32] for i in range(0, len(joined), 32)]


def status_of(secret):
    return "PROVEC_ERR_ZERO_SECRET" if secret == ZERO else "PROVEC_OK"


def single(provec, key, point):
    """The secret, after checking that the call fails exactly if it is zero."""
    try:
        secret, status = provec.x25519(Out(32), key, point), "PROVEC_OK"
    except Refused as error:
        (secret,), status = error.outputs, error.status
    assert status == status_of(secret)
    return secret


def batch(provec, items):
    """The secrets, after checking the status of each and of the whole call."""
    count = len(items)
    inputs = (b"".join(item[side] for item in items) for side in (0, 1))
    try:
        outputs, status = provec.x25519_batch(Out(32 * count), Words(count), *inputs, count), None
    except Refused as error:
        outputs, status = error.outputs, error.status
    secrets = split(outputs[0])
    assert list(map(provec.status_name, outputs[1])) == list(map(status_of, secrets))
    assert status == ("PROVEC_ERR_BATCH_ITEM" if ZERO in secrets else None)
    return secrets


def public_keys(provec, private_keys):
    count = len(private_keys)
    joined = provec.x25519_public_key_batch(Out(32 * count), b"".join(private_keys), count)
    return split(joined)


def fixed_items(count):
    numbers = list(map(little, samples("x25519", 2 * count)))
    return list(zip(numbers[:count], numbers[count:], strict=True))


@given(key=keys, point=points)
def test_single_matches_python_and_openssl(each_single, key, point):
    assert single(each_single, key, point) == reference(key, point) == openssl(key, point)


@given(items=st.lists(st.tuples(keys, points), max_size=13))
def test_batch_matches_openssl(each_batch, items):
    assert batch(each_batch, items) == [openssl(*item) for item in items]


@given(key=keys)
def test_public_key_matches_openssl(each_keygen, key):
    expected = X25519PrivateKey.from_private_bytes(key).public_key().public_bytes_raw()
    assert each_keygen.x25519_public_key(Out(32), key) == expected


def test_every_call_matches_the_spec(each_kernel, spec):
    items = fixed_items(20) + [(NINE, little(u)) for u in (0, P - 2, P + 9, 2**256 - 1, *ORDER_8)]
    both = spec("Montgomery::X25519", r"\k u -> (x25519 k u, publicKey k)", items)
    secrets = [bytes(secret) for secret, _ in both]
    assert [single(each_kernel, *item) for item in items] == secrets
    assert batch(each_kernel, items) == secrets
    assert [each_kernel.x25519_public_key(Out(32), k) for k, _ in items] == [
        bytes(p) for _, p in both
    ]
    assert public_keys(each_kernel, [k for k, _ in items]) == [bytes(p) for _, p in both]


@pytest.mark.parametrize("count", [*range(10), 64, 67])
def test_batch_of_each_count(each_batch, count):
    items = fixed_items(count)
    assert batch(each_batch, items) == [reference(*item) for item in items]


@pytest.mark.parametrize("count", [*range(12), 67])
def test_public_keys_of_each_count_apart_and_in_place(each_keygen, count):
    private_keys = [key for key, _ in fixed_items(count)]
    expected = [openssl(key, NINE) for key in private_keys]
    assert public_keys(each_keygen, private_keys) == expected
    buffer = each_keygen.ffi.new("uint8_t[]", list(b"".join(private_keys)))
    each_keygen.x25519_public_key_batch(buffer, buffer, count)
    assert split(bytes(buffer)) == expected


@pytest.mark.parametrize("count", [0, 1, 4, 11])
def test_generated_pairs_match_and_differ(each_keygen, count):
    private, public = map(split, each_keygen.x25519_keygen_batch(*[Out(32 * count)] * 2, count))
    assert public == [openssl(key, NINE) for key in private]
    assert len(set(private)) == count


@pytest.mark.parametrize(
    ("call", "pointers"), [("batch", 4), ("public_key_batch", 2), ("keygen_batch", 2)]
)
def test_empty_batch_reads_no_pointer(provec, call, pointers):
    function = getattr(provec.lib, f"provec_x25519_{call}")
    assert function(*[provec.ffi.NULL] * pointers, 0) == provec.lib.PROVEC_OK


def test_small_order_points_are_refused(each_single):
    for point, (key, _) in zip(SMALL_ORDER, fixed_items(len(SMALL_ORDER)), strict=True):
        assert single(each_single, key, point) == ZERO


@pytest.mark.parametrize("position", range(9))
def test_a_refused_item_affects_no_other(each_batch, position):
    items = [(key, NINE) for key, _ in fixed_items(9)]
    items[position] = (items[position][0], SMALL_ORDER[position])
    secrets = batch(each_batch, items)
    assert secrets == [openssl(*item) for item in items]
    assert [i for i, secret in enumerate(secrets) if secret == ZERO] == [position]


def test_a_thousand_iterations(each_single):
    key, point = NINE, NINE
    for _ in range(1000):
        key, point = each_single.x25519(Out(32), key, point), key
    assert key.hex() == "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51"


@pytest.mark.parametrize("k", [0x78 * 2**248, 2**255 - 8, 0, 1, 2**256 - 1])
def test_scalars_at_the_edges_of_clamping(each_kernel, k):
    expected = reference(little(k), NINE)
    assert each_kernel.x25519_public_key(Out(32), little(k)) == expected
    assert single(each_kernel, little(k), NINE) == expected
    assert batch(each_kernel, [(little(k), NINE)] * 8) == [expected] * 8
    assert public_keys(each_kernel, [little(k)] * 8) == [expected] * 8


@pytest.mark.parametrize("output", [0, 1])
def test_the_secret_may_replace_an_input(each_single, output):
    (item,) = fixed_items(1)
    buffers = [each_single.ffi.new("uint8_t[32]", value) for value in item]
    each_single.x25519(buffers[output], *buffers)
    assert bytes(buffers[output]) == reference(*item)


def test_one_buffer_may_be_every_argument(each_kernel):
    buffer = each_kernel.ffi.new("uint8_t[32]", NINE)
    each_kernel.x25519(buffer, buffer, buffer)
    secret = reference(NINE, NINE)
    assert bytes(buffer) == secret
    each_kernel.x25519_public_key(buffer, buffer)
    assert bytes(buffer) == reference(secret, NINE)


@pytest.mark.parametrize("output", [0, 1])
@pytest.mark.parametrize("count", [1, 4, 7, 9])
def test_batch_secrets_may_replace_an_input(each_batch, count, output):
    items = [(key, reference(other, NINE)) for key, other in fixed_items(count)]
    buffers = [each_batch.ffi.new("uint8_t[]", list(b"".join(x))) for x in zip(*items, strict=True)]
    each_batch.x25519_batch(buffers[output], Words(count), *buffers, count)
    assert bytes(buffers[output]) == b"".join(reference(*item) for item in items)


@pytest.mark.parametrize(
    ("call", "pointers", "rest"),
    [
        ("x25519", [Out(32), NINE, NINE], []),
        ("x25519_public_key", [Out(32), NINE], []),
        ("x25519_batch", [Out(64), Words(2), NINE * 2, NINE * 2], [2]),
        ("x25519_public_key_batch", [Out(64), NINE * 2], [2]),
        ("x25519_keygen_batch", [Out(64), Out(64)], [2]),
    ],
)
def test_each_null_pointer_is_refused(provec, call, pointers, rest):
    for i in range(len(pointers)):
        with pytest.raises(Refused, match="PROVEC_ERR_NULL") as error:
            getattr(provec, call)(*pointers[:i], None, *pointers[i + 1 :], *rest)
        for output in error.value.outputs:
            assert set(output) == {0 if isinstance(output, bytes) else provec.lib.PROVEC_ERR_NULL}
