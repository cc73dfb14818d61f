"""Key objects, the batches under one key, and SM2's batches on messages."""

import ctypes
import itertools
import mmap
import random
import re

import pytest

from support.batches import CALLS, SHARED, batch, batch_arguments, batch_name, single
from support.entropy import scripted
from support.inputs import big, samples
from support.kernels import on_each_kernel
from support.key_objects import (
    DIGEST,
    ID,
    INITIATOR,
    RESPONDER,
    TEXT,
    TYPES,
    KeyObject,
    init_arguments,
    key_object,
    object_calls,
    objects,
    room_for,
)
from support.library import Length, Out, Refused, declarations, library, sized
from support.protocols import (
    DEFAULT_ID,
    KEY,
    NONCE,
    ORDER,
    SHORT_NONCE,
    compress,
    flip,
    number,
    public_key,
    refusal,
)

each_kernel = on_each_kernel("mult", "verify", "double_mult")
each_batch_kernel = on_each_kernel("batch")

TAG_BYTES = 8
IDS = [ID, b"", DEFAULT_ID, b"i" * 8191]
NAMES = re.findall(r"provec_((?:p256|sm2)_key_\w+)\(", declarations())
SINGLE_NAMES = [name for name in NAMES if "batch" not in name]
ON_DIGESTS = re.compile("(sign|verify)_digest")
ON_MESSAGES = ["sm2_digest", "sm2_sign", "sm2_verify_vartime"]
BATCHES = [name for name in CALLS if "_key_" in name] + ON_MESSAGES


def private_keys(curve):
    n = ORDER[curve]
    last = n - 1 if curve == "p256" else n - 2
    return [big(d) for d in (1, last, *(x % last + 1 for x in samples("objects", 2)))]


def outcome(name, arguments):
    """The status and the outputs of a call, whose randomness is always the same."""
    try:
        return "OK", getattr(scripted(NONCE), name)(*arguments)
    except Refused as error:
        return error.status.removeprefix("PROVEC_ERR_"), error.outputs


def replaced(arguments, i, value):
    return (*arguments[:i], value, *arguments[i + 1 :])


def object_places(arguments):
    return [i for i, argument in enumerate(arguments) if isinstance(argument, KeyObject)]


# ---- Making objects ----


def test_every_call_on_objects_is_tried():
    assert sorted(object_calls()) == sorted(NAMES)


@pytest.mark.parametrize("curve", ORDER)
def test_a_private_object_holds_the_public_object_of_its_key(provec, curve):
    public_at = provec.ffi.offsetof(f"provec_{curve}_private", "public_key")
    point_at = provec.ffi.offsetof(f"provec_{curve}_public", "point")
    for d, identity in zip(private_keys(curve), IDS, strict=True):
        point = public_key(provec, curve, d)
        private, public = objects(curve, d, identity)
        assert private[public_at:] == public
        assert public[point_at:][:65] == point
        assert key_object(f"{curve}_public", compress(point), identity) == public


@pytest.mark.parametrize("curve", ORDER)
def test_a_failed_init_names_its_cause_and_leaves_zeros(provec, curve):
    def cause(kind, *inputs):
        init = getattr(provec, f"{curve}_{kind}_init")
        return refusal(init, *init_arguments(f"{curve}_{kind}", *inputs))

    n, point = ORDER[curve], public_key(provec, curve, KEY)
    for d in [0, n, 2**256 - 1] + [n - 1] * (curve == "sm2"):
        assert cause("private", big(d)) == "PRIVATE_KEY"
    for data, reason in [
        (b"", "LENGTH"),
        (point[:64], "LENGTH"),
        (b"\0", "INFINITY"),
        (b"\5" + point[1:], "PREFIX"),
        (b"\4" + b"\xff" * 64, "RANGE"),
        (flip(point, 0), "OFF_CURVE"),
    ]:
        assert cause("public", data) == f"POINT_{reason}"
    if curve == "sm2":
        too_long = bytes(8192)
        assert cause("private", KEY, too_long) == cause("public", point, too_long) == "ID_LENGTH"
        assert cause("private", big(0), too_long) == "PRIVATE_KEY"
        assert cause("public", b"\0", too_long) == "POINT_INFINITY"


@pytest.mark.parametrize("kind", TYPES)
def test_an_init_may_read_its_key_from_the_object(provec, kind):
    curve, role = kind.split("_")
    key = KEY if role == "private" else public_key(provec, curve, KEY)
    out, _, *rest = init_arguments(kind, key)
    for at in 0, TAG_BYTES:
        memory = provec.ffi.new(f"uint8_t[{out.size}]", bytes(at) + key)
        getattr(provec, f"{kind}_init")(memory, memory + at, *rest)
        assert bytes(memory) == key_object(kind, key)


def init_reply(kind, *inputs):
    """The number of the status, and the object."""
    status, memory = outcome(f"{kind}_init", init_arguments(kind, *inputs))
    if status == "OK":
        return 0, list(memory)
    return getattr(library().lib, f"PROVEC_ERR_{status}"), list(*memory)


def scope(curve):
    name = curve.upper()
    return f"api::Keys Text Weierstrass::SEC1 Protocol::{name} Weierstrass::{name}"


@pytest.mark.parametrize("curve", ORDER)
def test_a_private_object_matches_the_spec(provec, spec, curve):
    keys = [SHORT_NONCE, big(1), big(0), big(ORDER[curve])]
    keys += [big(ORDER[curve] - 1)] * (curve == "sm2")
    function = {
        "p256": r"\d _ -> p256PrivateInit p256 (privateKey (isP256Key p256) (join d))",
        "sm2": r"""\d ID -> sm2PrivateInit sm2
            (privateWithId sm2 (privateKey (isSm2Key sm2) (join d)) (textFrom ID))""",
    }[curve]
    cases = list(zip(keys, itertools.cycle([DEFAULT_ID, ID])))
    replies = [init_reply(f"{curve}_private", *case) for case in cases]
    assert replies == spec(scope(curve), function, cases)


@pytest.mark.parametrize("curve", ORDER)
def test_a_public_object_matches_the_spec(provec, spec, curve):
    point = public_key(provec, curve, KEY)
    function = {
        "p256": r"\P _ -> p256PublicInit (decodePoint curve P)",
        "sm2": r"\P ID -> sm2PublicInit (publicWithId (decodePoint curve P) (textFrom ID))",
    }[curve]
    cases = [(point, DEFAULT_ID), (compress(point), b""), (flip(point, 0), ID), (b"\0", ID)]
    replies = [init_reply(f"{curve}_public", *case) for case in cases]
    assert replies == spec(scope(curve), function, cases)


# ---- Single calls ----


def on_bytes(name, arguments, d):
    """The same call without objects, where the objects are those of d."""
    provec, curve = library(), name.split("_")[0]
    has_id = curve == "sm2" and re.search("sign$|verify_vartime|digest_init|exchange", name)
    given = []
    for argument in arguments:
        if isinstance(argument, KeyObject):
            point = public_key(provec, curve, NONCE if "ecdh" in name else d)
            given += sized(point) if argument.type.endswith("public") else [d]
            given += sized(ID) if has_id and "derive" not in name else ()
        else:
            given.append(argument)
    return name.replace("_key", ""), (*given, *(sized(ID) if "derive" in name else ()))


def test_each_call_gives_what_its_byte_call_does(each_kernel):
    for d in private_keys("sm2"):
        calls = object_calls(d)
        for name in SINGLE_NAMES:
            expected = outcome(*on_bytes(name, calls[name], d))
            assert expected[0] == "OK", name
            assert outcome(name, calls[name]) == expected, name


def test_each_call_answers_a_spoilt_input_as_its_byte_call_does(provec):
    calls, statuses = object_calls(), set()
    for name in SINGLE_NAMES:
        for i, argument in enumerate(calls[name]):
            spoilt = []
            if type(argument) is bytes:
                spoilt = [flip(argument, 0), bytes(len(argument))]
            elif type(argument) is int and calls[name][i - 1] != Length():  # not a capacity
                spoilt = [0, argument - 1]
            for arguments in (replaced(calls[name], i, value) for value in spoilt):
                expected = outcome(*on_bytes(name, arguments, KEY))
                assert outcome(name, arguments) == expected, (name, i)
                statuses.add(expected[0])
    assert statuses >= {"BAD_SIGNATURE", "DECRYPT", "DIGEST_LENGTH", "POINT_OFF_CURVE", "ROLE"}


def test_an_sm2_object_is_bound_to_its_id(provec):
    point = public_key(provec, "sm2", KEY)
    for signer in IDS:
        signature = provec.sm2_key_sign(Out(64), objects("sm2", KEY, signer)[0], *sized(TEXT))
        assert single("sm2_verify_vartime", (signature, point, signer, TEXT))[0] == "OK"
        for verifier in IDS:
            item = signature, key_object("sm2_public", point, verifier), TEXT
            status, _ = single("sm2_key_verify_vartime", item)
            assert status == ("OK" if verifier == signer else "BAD_SIGNATURE")


def test_an_exchange_on_objects_agrees_with_one_on_bytes(provec):
    a, b = (provec.ffi.new("provec_sm2_exchange *") for _ in "ab")
    own, peer = objects("sm2")[0], objects("sm2", NONCE, b"BILL")[1]
    from_a = provec.sm2_key_exchange_start(a, Out(65), INITIATOR, own)
    from_b = provec.sm2_exchange_start(b, Out(65), RESPONDER, NONCE, *sized(b"BILL"))
    outputs, point = (Out(40), 40, Out(32)), public_key(provec, "sm2", KEY)
    key, s_a = provec.sm2_key_exchange_derive(a, *outputs, peer, *sized(from_b))
    same, s_b = provec.sm2_exchange_derive(b, *outputs, *sized(point), *sized(from_a), *sized(ID))
    assert key == same
    provec.sm2_exchange_confirm(a, s_b)
    provec.sm2_exchange_confirm(b, s_a)


def test_a_refused_object_ends_an_exchange(provec):
    started, *outputs, peer, point, size = object_calls()["sm2_key_exchange_derive"]
    exchange = provec.ffi.new(f"uint8_t[{len(started)}]", started)
    arguments = exchange, *outputs, bytes(len(peer)), point, size
    assert refusal(provec.sm2_key_exchange_derive, *arguments) == "KEY_OBJECT"
    assert not any(exchange)


@pytest.mark.parametrize("name", [n for n in NAMES if re.search("sign|encrypt|start", n)])
def test_a_call_that_draws_fails_without_randomness(name):
    call, arguments = getattr(scripted(), name), object_calls()[name]
    if "rfc6979" in name:
        assert call(*arguments) == getattr(library(), name)(*arguments)
        return
    with pytest.raises(Refused, match="RANDOM") as caught:
        call(*arguments)
    assert not any(caught.value.outputs[0])


# ---- Objects that are refused, and objects that are only read ----


def read_only(data):
    """A pointer to `data`, which faults if it is written or if it is read past its end."""
    memory, page = mmap.mmap(-1, 2 * mmap.PAGESIZE), mmap.PAGESIZE
    memory[page - len(data) : page] = data
    address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    for start, access in (address, mmap.PROT_READ), (address + page, 0):
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(start), page, access) == 0
    ffi = library().ffi
    return ffi.gc(ffi.cast("uint8_t *", address + page - len(data)), lambda _: memory.close())


def wiped(key):
    memory = library().ffi.new(f"uint8_t[{len(key)}]", key)
    library().wipe(memory, len(key))
    return bytes(memory)


def impostors(key):
    """Objects that were wiped, never made, or made as another type, and a change in each byte of
    the tag."""
    others = [each for curve in ORDER for each in objects(curve) if each.type != key.type]
    tags = [flip(key, 8 * (len(key) - 1 - i)) for i in range(TAG_BYTES)]
    return [wiped(key), b"\xa5" * len(key), *others, *tags]


@pytest.mark.parametrize("name", NAMES)
def test_an_object_is_only_read(provec, name):
    arguments = object_calls()[name]
    guarded = [read_only(a) if isinstance(a, KeyObject) else a for a in arguments]
    assert outcome(name, guarded) == outcome(name, arguments)
    assert outcome(name, guarded)[0] == "OK"


@pytest.mark.parametrize("name", NAMES)
def test_what_is_no_object_of_the_type_is_refused(provec, name):
    arguments = object_calls()[name]
    assert object_places(arguments)
    for i in object_places(arguments):
        cases = [(read_only(data), "KEY_OBJECT") for data in impostors(arguments[i])]
        for key, cause in [*cases, (None, "NULL")]:
            status, outputs = outcome(name, replaced(arguments, i, key))
            if "batch" in name:
                assert outputs.pop() == [getattr(provec.lib, f"PROVEC_ERR_{cause}")] * 2
                assert status == ("NULL" if key is None else "BATCH_ITEM")
            else:
                assert status == cause
            assert not any(map(any, outputs))


# ---- Batches ----


def good_items(name, count):
    """Items of the byte call. Those for a batch under one key share that key and its ID."""
    curve, is_shared, items = name.split("_")[0], "_key_" in name, []
    numbers = iter(big(x % (ORDER[curve] - 2) + 1) for x in samples(name, 2 * count))
    for i in range(count):
        d, k = next(numbers), next(numbers)
        d, identity = (KEY, ID) if is_shared else (d, IDS[i % len(IDS)])
        point = public_key(library(), curve, k if "ecdh" in name else d)
        point = compress(point) if i % 2 else point
        if ON_DIGESTS.search(name):
            texts = ((k * 2)[: (32, 20, 64)[i % 3] if curve == "p256" else 32],)
        else:
            texts = identity, (k * 20)[: 31 * i]
        if "verify" in name:
            signing = f"{curve}_sign_digest" if "digest" in name else "sm2_sign"
            items.append((single(signing, (d, *texts))[1], point, *texts))
        elif "sign" in name:
            items.append((d, *texts))
        else:
            items.append((d, point) if "ecdh" in name else (point, *texts))
    return items


def odd_items(name):
    """A good item with each input spoilt in turn, and with several at once."""
    curve, good = name.split("_")[0], good_items(name, 3)[2]
    is_shared = "_key_" in name

    def points(point):
        return [b"\0", b"", None, b"\5" + point[1:], point[:64], flip(point, 0)]

    if "verify" in name:
        signatures = [bytes(64), b"\xff" * 64, flip(good[0], 0), flip(good[0], 256)]
        choices = [signatures, [] if is_shared else points(good[1])]
    elif name == "sm2_digest":
        choices = [points(good[0])]
    else:
        choices = [[] if is_shared else [big(0), big(ORDER[curve] - 1), big(2**256 - 1)]]
    if "ecdh" in name:
        choices += [points(good[1])]
    elif ON_DIGESTS.search(name):
        choices += [[bytes(32), b"\xff" * 32] + [b"", None, bytes(21)] * (curve == "p256")]
    else:
        choices += [[] if is_shared else [None, bytes(8192), b"other"], [None, b"", b"other"]]
    items = [replaced(good, i, x) for i, options in enumerate(choices) for x in options]
    rng = random.Random(name)
    options = [[*spoilt, value] for spoilt, value in zip(choices, good, strict=True)]
    return items + [tuple(map(rng.choice, options)) for _ in range(12)]


def for_the_batch(name, items, key=None):
    """The items with an object in place of their key and their ID, if the batch takes one."""
    if "_key_" not in name:
        return items
    private, public = objects(name.split("_")[0])
    key = key or (public if "verify" in name else private)
    return [(*item[: CALLS[name].inputs.index(SHARED)], key, item[-1]) for item in items]


def one_by_one(name, items):
    """A batch draws once, and mixes the index of each item into what it drew."""
    draws = (big(number(NONCE) ^ index) for index in range(len(items)))
    return [single(name, item, scripted(draw)) for item, draw in zip(items, draws, strict=True)]


@pytest.mark.parametrize("name", BATCHES)
def test_a_batch_equals_the_byte_calls_at_every_count_past_two_rounds(each_batch_kernel, name):
    items = good_items(name, 18)
    expected = one_by_one(name.replace("_key", ""), items)
    assert {status for status, _ in expected} == {"OK"}
    items = for_the_batch(name, items)
    for count in range(len(items) + 1):
        assert batch(name, items[:count], scripted(NONCE)) == expected[:count]


@pytest.mark.parametrize("name", BATCHES)
def test_a_bad_item_affects_no_other(each_batch_kernel, name):
    items = odd_items(name) + good_items(name, 18)
    random.Random(name).shuffle(items)
    expected = one_by_one(name.replace("_key", ""), items)
    can_fail = name != "sm2_key_sign_digest"  # any 32 bytes are a digest
    assert any(status != "OK" for status, _ in expected) == can_fail
    assert batch(name, for_the_batch(name, items), scripted(NONCE)) == expected


@pytest.mark.parametrize("name", [name for name in BATCHES if re.search("key_(sign|verify)", name)])
def test_under_a_refused_object_each_item_has_the_error_of_its_single_call(provec, name):
    items = for_the_batch(name, odd_items(name), bytes(room_for("sm2_private").size))
    expected = [single(name, item) for item in items]
    assert "KEY_OBJECT" in {status for status, _ in expected}
    assert batch(name, items) == expected


@pytest.mark.parametrize("name", BATCHES)
def test_a_null_array_fails_every_item(provec, name):
    call = getattr(provec, batch_name(name))
    *arrays, count = batch_arguments(name, for_the_batch(name, good_items(name, 3)))
    statuses_at = int(CALLS[name].out_size > 0)
    assert call(*[None] * len(arrays), 0) is None
    for i in range(len(arrays)):
        with pytest.raises(Refused, match="NULL") as caught:
            call(*replaced(arrays, i, None), count)
        outputs = caught.value.outputs
        if i != statuses_at:
            assert outputs.pop() == [provec.lib.PROVEC_ERR_NULL] * count
        assert not any(map(any, outputs))


def test_a_batch_on_messages_fails_without_randomness():
    with pytest.raises(Refused, match="RANDOM") as caught:
        scripted().sm2_sign_batch(*batch_arguments("sm2_sign", [(KEY, ID, DIGEST)] * 2))
    assert caught.value.outputs == [bytes(128), [library().lib.PROVEC_ERR_RANDOM] * 2]
