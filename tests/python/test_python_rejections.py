"""What the rejection of a signature or a ciphertext costs in Python, and what it says."""

import hashlib
import io
import sys
from importlib import import_module
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.command import ENVIRONMENT
from support.package import provec
from support.process import succeed
from support.protocols import KEY, NONCE, ORDER, flip

hazardous = import_module("provec.hazardous")

P256, SM2 = provec.P256PrivateKey(KEY), provec.SM2PrivateKey(KEY)
SIGNERS = {"p256": (P256, {}), "sm2": (SM2, {"id": b"bob"})}
MESSAGE = b"invoice 378136: pay 9588 by Friday, no later"
MIB = 1 << 20


class Pipe:
    def __init__(self, data):
        self.file, self.count = io.BytesIO(data), 0

    def read(self, size):
        chunk = self.file.read(size)
        self.count += len(chunk)
        return chunk


class File(Pipe):
    """The message after a header, in a stream that can seek and is no io class."""

    def __init__(self, data):
        super().__init__(b"header" + data)
        self.seekable, self.tell, self.seek = self.file.seekable, self.file.tell, self.file.seek
        self.seek(6)


def record(monkeypatch, owner, name):
    """The list to which each call of a function adds its arguments."""
    calls, function = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or function(*given))
    return calls


@pytest.mark.parametrize("source", [bytes, File, Pipe])
@pytest.mark.parametrize("curve", SIGNERS)
def test_a_rejection_costs_one_verification(curve, source, monkeypatch):
    key, settings = SIGNERS[curve]
    forged, message = key.sign(b"another message", **settings), source(MESSAGE)
    verifications = record(monkeypatch, type(key.public_key()), "_status")
    hashes, updates = record(monkeypatch, hashlib, "new"), record(monkeypatch, provec.SM3, "update")
    with pytest.raises(provec.BadSignatureError, match=r"does not match this key and message$"):
        key.public_key().verify(forged, message, **settings)
    assert len(verifications) == 1
    assert len(hashes) + sum(data == MESSAGE for _, data in updates) == 1
    assert source is bytes or message.count == len(MESSAGE)


@pytest.mark.parametrize("source", [File, Pipe])
def test_a_valid_signature_costs_one_pass_even_with_explain(source, monkeypatch):
    message = bytes(2 * MIB)
    signature, updates = SM2.sign(message, id=b""), record(monkeypatch, provec.SM3, "update")
    SM2.public_key().verify(signature, source(message), id=b"", explain=True)
    assert sum(len(data) for _, data in updates) == len(message)


def test_a_long_message_is_explained_only_if_it_can_be_read_again():
    verify = P256.public_key().verify
    for size, source, ending in [
        (MIB, Pipe, "the hash sha384, not sha256"),
        (MIB + 1, Pipe, r"not tried: the stream cannot seek and is over 1 MiB\)"),
        (MIB + 1, File, "the hash sha384, not sha256"),
        (MIB + 1, bytes, "the hash sha384, not sha256"),
    ]:
        signature = P256.sign(bytes(size), hash="sha384")
        with pytest.raises(provec.BadSignatureError, match=f"{ending}$"):
            verify(signature, source(bytes(size)), explain=True)


@pytest.mark.parametrize("hash", ["sha1", "sha224", "sha384", "sha512"])
def test_another_hash_is_named(hash):
    digest = hashlib.new(hash, MESSAGE).digest()
    signature = hazardous.p256_sign_digest(P256, digest, nonce=NONCE)
    with pytest.raises(provec.BadSignatureError, match=f"because it was made with the hash {hash}"):
        P256.public_key().verify(signature, MESSAGE, explain=True)


@pytest.mark.parametrize("source", [bytes, File, Pipe])
@pytest.mark.parametrize(
    ("curve", "message", "digest"),
    [
        *[(curve, MESSAGE[:32], MESSAGE[:32]) for curve in SIGNERS],
        *[(curve, MESSAGE, MESSAGE[:32]) for curve in SIGNERS],
        *[(curve, b"hello", bytes(27) + b"hello") for curve in SIGNERS],
        ("sm2", MESSAGE, (int.from_bytes(MESSAGE, "big") % ORDER["sm2"]).to_bytes(32, "big")),
    ],
)
def test_an_unhashed_message_is_named(curve, message, digest, source):
    key, settings = SIGNERS[curve]
    with pytest.raises(provec.BadSignatureError, match=r"because .* unhashed"):
        key.public_key().verify(key.sign_digest(digest), source(message), explain=True, **settings)


@pytest.mark.parametrize(("made", "asked"), [("raw", "der"), ("der", "raw")])
@pytest.mark.parametrize("key", [P256, SM2], ids=SIGNERS)
def test_the_other_format_is_suggested_and_on_request_tried(key, made, asked):
    signature, verify = key.sign_digest(NONCE, format=made), key.public_key().verify_digest
    with pytest.raises(provec.BadSignatureError, match=f"its format may be {made}$"):
        verify(signature, NONCE, format=asked)
    with pytest.raises(provec.BadSignatureError, match=f"its format is {made}, not {asked}$"):
        verify(signature, NONCE, format=asked, explain=True)


def element(tag, content):
    size = len(content)
    length = size.to_bytes((size.bit_length() + 7) // 8 or 1, "big")
    return bytes([tag, *([0x80 + len(length)] if size > 127 else [])]) + length + content


def sequence(integers, strings=()):
    fields = [element(2, each) for each in integers] + [element(4, each) for each in strings]
    return element(0x30, b"".join(fields))


LOW, HIGH = b"\x7f" * 32, b"\x80" * 32
BAD_INTEGERS = [
    ((HIGH, LOW), "{0} is negative: it lacks its sign byte, a leading 00"),
    ((LOW, HIGH), "{1} is negative: it lacks its sign byte, a leading 00"),
    ((HIGH, HIGH), "{0} is negative.*; {1} is negative.*"),
    ((b"\0" + LOW, LOW), "{0} has a redundant leading zero"),
    ((LOW, b"\0\0" + HIGH[1:]), "{1} has a redundant leading zero"),
    ((b"\1" + LOW, LOW), "{0} has more than 256 bits.*"),
    ((LOW, b""), "{1} is empty"),
]
DAMAGE = [
    (lambda der: der + b"\n", "it has 1 trailing byte after the sequence, a newline"),
    (lambda der: der + b"\r\n", "it has 2 trailing bytes after the sequence, a newline"),
    (lambda der: der + bytes(34), "it has 34 trailing bytes after the sequence"),
    (lambda der: der[:-3], "it is cut short, by 3 bytes"),
    (lambda der: b"\x30\x82\0" + der[1 + (der[1] > 127) :], "a length is not in its shortest .*"),
    (lambda der: b"\x30\x80" + der[2 + (der[1] > 127) :] + bytes(2), "its length is indefinite.*"),
]


@pytest.mark.parametrize("key", [P256, SM2], ids=SIGNERS)
def test_a_malformed_signature_is_always_named(key):
    batch, public = getattr(provec, f"{key.curve}_verify_digest_batch"), key.public_key()
    cases = [(sequence(pair), cause.format("r", "s")) for pair, cause in BAD_INTEGERS]
    cases += [(damage(key.sign_digest(NONCE)), cause) for damage, cause in DAMAGE]
    cases += [(sequence([LOW] * 3), "its sequence has further fields")]
    for signature, cause in cases:
        with pytest.raises(provec.BadSignatureError, match=f"strict DER.*: {cause}$") as caught:
            public.verify_digest(signature, NONCE)
        assert str(batch([public], [signature], [NONCE]).errors[0]) == str(caught.value)
    with pytest.raises(provec.BadSignatureError, match="not 65: it has a trailing newline"):
        public.verify_digest(key.sign_digest(NONCE, format="raw") + b"\n", NONCE, format="raw")


def parts(message):
    """x and y as DER's integers, C2 and C3."""
    raw = hazardous.sm2_encrypt(SM2.public_key(), message, nonce=NONCE, layout="c1c2c3_bare")
    numbers = [int.from_bytes(raw[at : at + 32], "big") for at in (0, 32)]
    return [n.to_bytes(n.bit_length() // 8 + 1, "big") for n in numbers], raw[64:-32], raw[-32:]


@pytest.mark.parametrize("size", [1, 31, 32, 33, 127, 128, 256, 70000])
def test_der_with_c2_first(size):
    message = (MESSAGE * size)[:size]
    point, c2, c3 = parts(message)
    ours = hazardous.sm2_encrypt(SM2.public_key(), message, nonce=NONCE, layout="der_c1c2c3")
    assert ours == sequence(point, [c2, c3])
    assert SM2.decrypt(ours, layout="der_c1c2c3") == message
    usual = provec.sm2_convert(ours, source="der_c1c2c3", target="der")
    assert usual == sequence(point, [c3, c2])
    assert provec.sm2_convert(usual, source="der", target="der_c1c2c3") == ours
    for ciphertext, made, asked in [(ours, "der_c1c2c3", "der"), (usual, "der", "der_c1c2c3")]:
        with pytest.raises(provec.DecryptionError, match=f"layout is {made}, not {asked}$"):
            SM2.decrypt(ciphertext, layout=asked)
        if size != 32:
            with pytest.raises(provec.DecryptionError, match=f"layout may be {made}$"):
                provec.sm2_convert(ciphertext, source=asked, target="c1c3c2")


@pytest.mark.parametrize("layout", ["der", "der_c1c2c3"])
def test_a_malformed_ciphertext_is_always_named(layout):
    point, c2, c3 = parts(MESSAGE)
    strings = [c3, c2] if layout == "der" else [c2, c3]
    cases = [(sequence(pair, strings), cause.format("x", "y")) for pair, cause in BAD_INTEGERS]
    cases += [(damage(sequence(point, strings)), cause) for damage, cause in DAMAGE]
    for ciphertext, cause in cases:
        refusal = pytest.raises(provec.DecryptionError, match=f"strict DER.*: {cause}$")
        for explain in (False, True):
            with refusal:
                SM2.decrypt(ciphertext, layout=layout, explain=explain)
        with refusal:
            provec.sm2_convert(ciphertext, source=layout, target="c1c3c2")


@given(st.integers(0, 160), st.integers(0, 3), st.binary(max_size=9))
def test_any_other_bytes_are_refused_with_our_errors(at, cut, junk):
    def spliced(data):
        return data[:at] + junk + data[at + cut :]

    for layout in ("der", "der_c1c2c3"):
        ciphertext = hazardous.sm2_encrypt(SM2.public_key(), MESSAGE, nonce=NONCE, layout=layout)
        if spliced(ciphertext) != ciphertext:
            with pytest.raises(provec.DecryptionError):
                SM2.decrypt(spliced(ciphertext), layout=layout)
    signature = P256.sign_digest(NONCE, deterministic=True)
    if spliced(signature) != signature:
        with pytest.raises(provec.BadSignatureError):
            P256.public_key().verify_digest(spliced(signature), NONCE, explain=True)


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
@pytest.mark.parametrize("layout", ["c1c3c2", "c1c2c3_bare"])
def test_a_newline_after_a_plain_layout_is_named(layout, ending):
    ciphertext = hazardous.sm2_encrypt(SM2.public_key(), MESSAGE, nonce=NONCE, layout=layout)
    with pytest.raises(provec.DecryptionError, match=r"because .* trailing newline"):
        SM2.decrypt(ciphertext + ending, layout=layout)


@pytest.mark.parametrize("layout", ["c1c3c2", "c1c2c3"])
def test_a_compressed_c1(layout):
    for nonce in (KEY, NONCE, NONCE[::-1], KEY[::-1]):
        full = hazardous.sm2_encrypt(SM2.public_key(), MESSAGE, nonce=nonce, layout=layout)
        compressed = bytes([2 + full[64] % 2]) + full[1:33] + full[65:]
        assert SM2.decrypt(compressed, layout=layout) == MESSAGE
        assert provec.sm2_convert(compressed, source=layout, target=layout) == full
        for other in set(get_args(provec.Layout)) - {layout}:
            with pytest.raises(provec.DecryptionError, match=f"layout is {layout}, not {other}$"):
                SM2.decrypt(compressed, layout=other)


def test_without_explain_a_rejection_costs_one_decryption(monkeypatch):
    ciphertext = flip(SM2.public_key().encrypt(MESSAGE, layout="c1c3c2"), 900)
    decryptions = record(monkeypatch, provec.SM2PrivateKey, "_decrypt")
    with pytest.raises(provec.DecryptionError):
        SM2.decrypt(ciphertext, layout="c1c3c2", explain=False)
    assert len(decryptions) == 1


# Prints how many times the size of its input a call adds to the peak of the process.
PEAK = """
import builtins, contextlib, re, sys
from pathlib import Path
import provec

def kib(name):
    return int(re.search(name + r":\\s*(\\d+)", Path("/proc/self/status").read_text())[1])

path, raw, kind, layout, action = sys.argv[1:]
key = provec.SM2PrivateKey(bytes.fromhex(raw))
data = getattr(builtins, kind)(Path(path).read_bytes())
before = kib("VmRSS")
with contextlib.suppress(provec.DecryptionError):
    if action == "decrypt":
        key.decrypt(data, layout=layout)
    elif action == "convert":
        provec.sm2_convert(data, source=layout, target="der_c1c2c3")
    else:
        key.public_key().encrypt(data, layout=layout)
print((kib("VmHWM") - before) * 1024 / len(data))
"""


@pytest.mark.unsanitized
@pytest.mark.parametrize("layout", ["der", "der_c1c2c3", "c1c3c2"])
@pytest.mark.parametrize(
    ("action", "kind", "damage"),
    [
        ("encrypt", "bytearray", bytes),
        ("convert", "bytearray", bytes),
        ("decrypt", "bytearray", bytes),
        ("decrypt", "bytes", lambda data: flip(data, 8000)),
        ("decrypt", "bytearray", lambda data: flip(data, 8000) + b"\n"),
    ],
)
def test_memory_stays_within_twice_the_input(layout, action, kind, damage, tmp_path):
    path = tmp_path / "ciphertext"
    path.write_bytes(damage(SM2.public_key().encrypt(bytes(4 * MIB), layout=layout)))
    arguments = (path, KEY.hex(), kind, layout, action)
    # A fixed threshold makes malloc return a small test's blocks, as it does large ones anyway.
    environment = ENVIRONMENT | {"MALLOC_MMAP_THRESHOLD_": str(MIB)}
    assert float(succeed(sys.executable, "-c", PEAK, *arguments, **environment)) < 2.3
