"""Python's keys of P-256 and SM2 over the C objects, and batches under one key and on messages."""

import copy
import gc
import hashlib
import io
import pickle
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from types import SimpleNamespace

import pytest

from support.library import Out, library, sized
from support.package import provec
from support.protocols import KEY, NONCE

native = import_module("provec._native")

PRIVATE = {"p256": provec.P256PrivateKey, "sm2": provec.SM2PrivateKey}
P256, SM2 = (kind(KEY) for kind in PRIVATE.values())
DEFAULT = provec.SM2_DEFAULT_ID
IDS = {"default": DEFAULT, "empty": b"", "near": DEFAULT[:-1] + b"9", "longest": bytes(8191)}
MESSAGES = [bytes([i]) * (23 * i) for i in range(9)]  # one more than a round
DIGESTS = [hashlib.sha256(message).digest() for message in MESSAGES]
BAD = provec.BadSignatureError

each_curve = pytest.mark.parametrize("curve", PRIVATE)
each_id = pytest.mark.parametrize("id", IDS.values(), ids=IDS)
each_format = pytest.mark.parametrize("format", ["der", "raw"])


def kinds(batch):
    return [error and type(error) for error in batch.errors]


def verify_as_bytes(key, signature, message, id):
    """Verify with the C call that takes no object."""
    raw, point = provec.signature_from_der(signature), key.public_key().to_bytes()
    library().sm2_verify_vartime(raw, *sized(point), *sized(id), *sized(message))


def reusing_a_buffer(items):
    buffer = bytearray()
    for item in items:
        buffer[:] = item
        yield buffer


@each_id
def test_every_id_gives_the_digest_of_the_byte_calls(id):
    public, message = SM2.public_key(), MESSAGES[3]
    digest = library().sm2_digest(Out(32), *sized(public.to_bytes()), *sized(id), *sized(message))
    for key in (public, provec.SM2PublicKey(public.to_bytes(compressed=True))):
        hasher = key.hasher(id=bytearray(id))
        hasher.update(message)
        assert hasher.digest() == digest
    for source in (bytes, io.BytesIO):
        verify_as_bytes(SM2, SM2.sign(source(message), id=id), message, id)


@each_id
def test_an_exchange_on_objects_agrees_with_one_on_bytes(id):
    peer = provec.SM2PrivateKey(NONCE)
    ours = provec.SM2Exchange(SM2, role="initiator", id=id)
    theirs = import_module("provec.hazardous").sm2_exchange(
        peer, role="responder", id=DEFAULT, nonce=DIGESTS[0]
    )
    secret, s_b = theirs.derive(SM2.public_key(), ours.ephemeral_key, peer_id=id, length=16)
    mine, s_a = ours.derive(peer.public_key(), theirs.ephemeral_key, peer_id=DEFAULT, length=16)
    ours.confirm(s_b)
    theirs.confirm(s_a)
    assert mine == secret


@pytest.fixture
def secrets(monkeypatch):
    """The memory of each secret that is made from now on, kept from being freed."""
    ffi, kept = native.ffi, []

    def keeping(memory, destructor):
        kept.append(memory)
        return ffi.gc(memory, destructor)

    stand_in = SimpleNamespace(gc=keeping, new=ffi.new, buffer=ffi.buffer)
    monkeypatch.setattr(native, "ffi", stand_in)
    return lambda: [ffi.buffer(memory)[:] for memory in kept]


@each_curve
def test_a_private_object_is_wiped_with_its_last_copy(curve, secrets):
    key = PRIVATE[curve](NONCE)
    twin, public = copy.copy(key), key.public_key()
    del key
    gc.collect()
    assert [NONCE in memory for memory in secrets()] == [True]
    signature = twin.sign_digest(DIGESTS[0])
    del twin
    gc.collect()
    assert [any(memory) for memory in secrets()] == [False]
    public.verify_digest(signature, DIGESTS[0])


def test_an_object_for_another_id_is_wiped_after_its_call(secrets):
    SM2.sign_batch(MESSAGES, id=b"alice")
    gc.collect()
    assert [any(memory) for memory in secrets()] == [False]


@each_curve
def test_public_keys_survive_copies_and_pickles(curve):
    key = PRIVATE[curve](KEY)
    public, signature = key.public_key(), key.sign_digest(DIGESTS[0])
    pickles = [pickle.dumps(public, number) for number in range(pickle.HIGHEST_PROTOCOL + 1)]
    for twin in (copy.copy(public), copy.deepcopy(public), *map(pickle.loads, pickles)):
        assert (twin, hash(twin)) == (public, hash(public))
        twin.verify_digest(signature, DIGESTS[0])
    with pytest.raises(provec.InvalidKeyError, match="curve"):
        pickle.loads(pickles[-1].replace(public.to_bytes()[33:], bytes(32)))
    with pytest.raises(TypeError):
        copy.deepcopy(key)


def test_threads_share_a_key_under_different_ids():
    ids = [*IDS.values()] * 8
    with ThreadPoolExecutor(4) as pool:
        batches = list(pool.map(lambda id: SM2.sign_batch(MESSAGES[:2], id=id), ids))
    for id, (first, second) in zip(ids, batches, strict=True):
        verify_as_bytes(SM2, first, MESSAGES[0], id)
        verify_as_bytes(SM2, second, MESSAGES[1], id)


def test_one_key_agrees_with_many_peers(tier):
    peers = [provec.P256PrivateKey(digest) for digest in DIGESTS]
    first, *rest = (peer.public_key() for peer in peers)
    batch = P256.exchange_batch([first.to_bytes(compressed=True), *rest, b"\0"])
    assert batch == [*(peer.exchange(P256.public_key()) for peer in peers), None]
    assert kinds(batch) == [None] * 9 + [provec.InvalidKeyError]


@each_format
@each_curve
def test_digests_under_one_key(curve, format):
    key = PRIVATE[curve](KEY)
    public, signatures = key.public_key(), key.sign_digest_batch(iter(DIGESTS), format=format)
    for signature, digest in zip(signatures, DIGESTS, strict=True):
        public.verify_digest(signature, digest, format=format)
    signatures[1], signatures[8] = signatures[0], signatures[8][:-1]
    verdicts = public.verify_digest_batch(signatures, reusing_a_buffer(DIGESTS), format=format)
    assert verdicts == [True, False, *[True] * 6, False]
    assert kinds(verdicts) == [None, BAD, *[None] * 6, BAD]
    assert key.sign_digest_batch([]) == public.verify_digest_batch([], []) == []


def test_a_digest_of_another_hash_is_a_bad_item():
    digests = [hashlib.sha384().digest(), DIGESTS[0]]
    signatures = P256.sign_digest_batch(digests, hash="sha384")
    assert (signatures[1], kinds(signatures)) == (None, [None, provec.InvalidInputError])
    signatures[1] = P256.sign_digest(DIGESTS[0])
    verdicts = P256.public_key().verify_digest_batch(signatures, digests, hash="sha384")
    assert (verdicts, kinds(verdicts)) == ([True, False], [None, provec.InvalidInputError])


@each_id
def test_messages_under_one_key(id):
    signatures = SM2.sign_batch(reusing_a_buffer(MESSAGES), id=id)
    for signature, message in zip(signatures, MESSAGES, strict=True):
        verify_as_bytes(SM2, signature, message, id)
    signatures[4] = SM2.sign(MESSAGES[4], id=b"another")
    verdicts = SM2.public_key().verify_batch(signatures, MESSAGES, id=id)
    assert kinds(verdicts) == [*[None] * 4, BAD, *[None] * 4]


@each_format
def test_messages_under_many_keys_and_ids(format):
    keys, ids = [provec.SM2PrivateKey(digest) for digest in DIGESTS], MESSAGES[::-1]
    public = [key.public_key() for key in keys]
    signatures = provec.sm2_sign_batch(keys, MESSAGES, id=reusing_a_buffer(ids), format=format)
    for key, signature, message, id in zip(public, signatures, MESSAGES, ids, strict=True):
        key.verify(signature, message, id=id, format=format)
    assert all(provec.sm2_verify_batch(public, signatures, MESSAGES, id=ids, format=format))
    under_one = provec.sm2_verify_batch(public, signatures, MESSAGES, id=ids[2], format=format)
    assert under_one == [index == 2 for index in range(9)]
    assert provec.sm2_sign_batch([], [], id=b"") == provec.sm2_verify_batch([], [], [], id=[]) == []


def test_a_bad_key_or_id_spares_the_other_messages():
    ids, errors = [b"", bytes(8192), b""], [provec.InvalidKeyError, provec.InvalidInputError, None]
    signatures = provec.sm2_sign_batch([bytes(32), KEY, SM2], [b"m"] * 3, id=ids)
    assert (signatures[:2], kinds(signatures)) == ([None, None], errors)
    public = [b"\4", SM2.public_key(), SM2.public_key().to_bytes()]
    assert kinds(provec.sm2_verify_batch(public, signatures[2:] * 3, [b"m"] * 3, id=ids)) == errors


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (provec.InvalidKeyError, lambda: P256.exchange_batch([SM2.public_key()])),
        (provec.InvalidInputError, lambda: P256.sign_digest_batch([], hash="md5")),
        (provec.InvalidInputError, lambda: P256.public_key().verify_digest_batch([b""], [])),
        (provec.InvalidInputError, lambda: SM2.sign_digest_batch([KEY, KEY[1:]])),
        (provec.InvalidInputError, lambda: SM2.sign_batch([b""], id=bytes(8192))),
        (provec.InvalidInputError, lambda: SM2.sign_batch([b""], id=b"", format="p1363")),
        (provec.InvalidInputError, lambda: SM2.public_key().verify_batch([], [b""], id=b"")),
        (provec.InvalidInputError, lambda: provec.sm2_sign_batch([KEY], [b""], id=[b"", b""])),
        (provec.InvalidKeyError, lambda: provec.sm2_sign_batch([P256], [b""], id=b"")),
        (TypeError, lambda: provec.sm2_sign_batch([KEY], [b""], id="alice")),
        (TypeError, lambda: SM2.sign_batch(b"one message", id=b"")),
        (TypeError, lambda: SM2.sign_batch([io.BytesIO()], id=b"")),
    ],
)
def test_each_mistake_has_its_exception(error, call):
    with pytest.raises(error) as caught:
        call()
    assert type(caught.value) is error
