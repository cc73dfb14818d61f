"""The provec command's options, files and exit codes."""

import base64
import hashlib
import resource
import subprocess
from pathlib import Path

import pytest

from support.command import (
    COMMAND,
    ENVIRONMENT,
    INPUT,
    REJECTED,
    SYSTEM,
    USAGE,
    complaint,
    files,
    mode,
    output,
)
from support.command_files import FILES, ID, MESSAGE, P256, SCALAR, SIGNATURE, SM2, folder  # noqa: F401
from support.package import provec

pytestmark = pytest.mark.usefixtures("folder")

FAILURES = [
    (REJECTED, "verify -k sm2.pub -s sig empty", "does not match"),
    (REJECTED, "verify -k sm2.pub -s sig.cut message", "strict DER"),
    (REJECTED, "verify -k sm2.pub -s sig.noid message", "made with the empty ID"),
    (REJECTED, "verify -k sm2.pub -s sig.noid -", "made with the empty ID"),
    (REJECTED, "verify -k sm2.pub -s sig --id= message", "made with the default ID"),
    (REJECTED, "verify -k sm2.pub -s sig.raw message", "format is raw"),
    (REJECTED, "verify -k sm2.pub -s sig.hex message", "--encoding hex"),
    (REJECTED, "decrypt -k sm2 ct.changed -o out", "decryption failed"),
    (REJECTED, "decrypt -k sm2 ct.changed -fo message", "decryption failed"),
    (REJECTED, "decrypt -k sm2 ct.c1c2c3 --layout c1c3c2", "layout is c1c2c3, not c1c3c2"),
    (REJECTED, "decrypt -k sm2 ct.b64", "--encoding base64"),
    (REJECTED, "verify -k sm2.pub -s empty --encoding hex message", "it is empty"),
    (REJECTED, "verify -k sm2.pub -s sig.hex --encoding base64 message", "try --encoding hex"),
    (REJECTED, "convert signature sig --from raw --to der", "64 bytes"),
    (REJECTED, "convert signature sig.hex --from der --to raw", "try --from-encoding hex"),
    (REJECTED, "convert ciphertext ct --from c1c3c2 --to der -o out", "04"),
    (USAGE, "convert", "WHAT"),
    (USAGE, "convert ciphertext ct --to der", "--from"),
    (USAGE, "convert key sm2 -fo sm2", "is the key file"),
    (USAGE, "convert key sm2 --to hex --compressed", "for public keys"),
    (USAGE, "convert key sm2.pub --sec1", "for private keys"),
    (USAGE, "convert key sm2.pub --new-passphrase-file pass", "for private keys"),
    (USAGE, "convert key sm2 --passphrase-file pass", "give --new-passphrase-file"),
    (USAGE, "convert key sm2 --sec1 --new-passphrase-file pass", "only PKCS#8"),
    (USAGE, "keygen -c sm2 --format hex --passphrase-file pass", "only PKCS#8"),
    (INPUT, "keygen -c sm2 --passphrase-file empty -o out", "is empty"),
    (INPUT, "keygen -c sm2 --ask-passphrase -o out", "no terminal to ask at"),
    (INPUT, "convert key key.hex -c x25519", "private or public: give --kind"),
    (INPUT, "decrypt -k sm2 ct.b64 --encoding hex", "try --encoding base64"),
    (INPUT, "decrypt -k sm2 ct --encoding base64", "give --encoding binary"),
    (SYSTEM, f"sign -k {SCALAR.hex()} message", "the key file: no such file: give the name"),
    (USAGE, "", "COMMAND"),
    (USAGE, "keygen", "--curve"),
    (USAGE, "keygen -c x25519 --sec1", "--sec1"),
    (USAGE, "pubkey sm2 --compressed", "--format hex"),
    (USAGE, "pubkey x25519 --format hex --compressed", "p256 and sm2"),
    (USAGE, "sign -k - -", "only one input"),
    (USAGE, "sign -k p256 --id a message", "for sm2 keys"),
    (USAGE, "sign -k sm2 --deterministic message", "for p256 keys"),
    (USAGE, "sign -k sm2 --prehashed --id a key.hex", "takes no ID"),
    (USAGE, "sign -k sm2 --id-hex abc message", "hex digits"),
    (USAGE, "sign -k sm2 message -fo ./sm2", "is the key file"),
    (INPUT, "sign -k key.hex message", "key.hex: the key does not name its curve"),
    (INPUT, "sign -k sm2.pub message", "private key is needed"),
    (INPUT, "sign -k x25519 message", "cannot sign"),
    (INPUT, "sign -k sm2 -c p256 message", "curve sm2, but p256"),
    (INPUT, "sign -k p256 --prehashed message", "not a digest of sha256"),
    (INPUT, "sign -k p256 --prehashed --hash sha512 key.hex", "not a digest of sha512"),
    (INPUT, "verify -k sm2.pub -s sig message --id " + "a" * 8192, "8191"),
    (INPUT, "verify -k sm2.pub -s sig --encoding hex message", "expected in hex"),
    (INPUT, "encrypt -k key.hex message", "public key is needed"),
    (INPUT, "encrypt -k p256.pub message", "curve p256, but sm2"),
    (INPUT, "encrypt -k sm2.pub empty -o out", "empty"),
    (INPUT, "derive -k x25519 -p p256.pub", "curve p256, but x25519"),
    (INPUT, "derive -k x25519 -p small.hex -o out", "small order"),
    (INPUT, "derive -k sm2 -p p256.pub", "curve p256"),
    (INPUT, "info /dev/zero", "too large"),
    (INPUT, "encrypt -k sm2.pub /dev/zero -o out", "at most 67108864 bytes"),
    (SYSTEM, "verify -k sm2.pub -s absent message", "absent: No such file"),
    (SYSTEM, "sign -k sm2 .", "Is a directory"),
    (SYSTEM, "keygen -c sm2 -o sm2", "--force"),
    (SYSTEM, "keygen -c sm2 -fo .", "Is a directory"),
    (SYSTEM, "keygen -c sm2 -o absent/key", "directory does not exist"),
    (SYSTEM, "keygen -c sm2 -o /dev/full", "No space left"),
]


@pytest.mark.parametrize(("code", "line", "cause"), FAILURES, ids=[f[1][:50] for f in FAILURES])
def test_a_failure_has_its_code_names_its_cause_and_changes_no_file(code, line, cause):
    assert cause in complaint(code, *line.split(), stdin=MESSAGE)
    assert files() == FILES


def test_a_huge_file_is_refused_by_its_size():
    with Path("huge").open("wb") as file:
        file.truncate(1 << 40)
    assert "too large" in complaint(INPUT, "decrypt", "-k", "sm2", "huge")


def test_a_write_that_fails_midway_leaves_the_old_file_and_no_other():
    done = subprocess.run(
        [*COMMAND, "keygen", "-c", "sm2", "-fo", "sm2"],
        env=ENVIRONMENT | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (SYSTEM, b"provec keygen: sm2: File too large\n")
    assert files() == FILES


def test_a_key_on_standard_input_is_not_replaced():
    with Path("sm2").open("rb") as key:
        done = subprocess.run([*COMMAND, "pubkey", "-fo", "sm2"], env=ENVIRONMENT, stdin=key)
    assert done.returncode == USAGE
    assert files() == FILES


def test_secrets_are_for_their_owner_alone():
    output("keygen", "-c", "sm2", "-o", "new")
    output("keygen", "-c", "sm2", "--force", "-o", "empty")
    output("derive", "-k", "p256", "-p", "p256.pub", "-o", "secret")
    output("decrypt", "-k", "sm2", "ct", "-o", "plain")
    with Path("redirected").open("wb") as file:
        subprocess.run([*COMMAND, "keygen", "-c", "p256"], env=ENVIRONMENT, stdout=file, check=True)
    assert {mode(name) for name in ("new", "empty", "secret", "plain", "redirected")} == {0o600}
    assert provec.load_key(Path("empty").read_bytes()) != provec.load_key(Path("new").read_bytes())
    output("pubkey", "new", "-o", "public")
    assert mode("public") == 0o644


def test_a_link_is_followed_only_with_force():
    Path("link").symlink_to("absent")
    assert "--force" in complaint(SYSTEM, "pubkey", "sm2", "-o", "link")
    output("pubkey", "sm2", "-fo", "link")
    assert Path("link").is_symlink()
    assert Path("absent").read_bytes() == FILES["sm2.pub"]


def test_keys_in_hex():
    private = output("keygen", "-c", "x25519", "--format", "hex")
    public = provec.X25519PrivateKey.load(private).public_key().to_bytes()
    written = output("pubkey", "-c", "x25519", "--format", "hex", stdin=private)
    assert written.decode() == public.hex() + "\n"
    compressed = output("pubkey", "-c", "sm2", "key.hex", "--format", "hex", "--compressed")
    assert len(compressed) == 67
    assert output("pubkey", "-c", "sm2", stdin=compressed) == FILES["sm2.pub"]
    assert output("pubkey", "-c", "x25519", "x25519.pub") == FILES["x25519.pub"]
    assert output("decrypt", "-k", "key.hex", "ct") == MESSAGE


def test_signature_options():
    quiet = ["verify", "-q", "-k", "sm2.pub", "message", "-s"]
    assert output(*quiet, "sig.hex", "--encoding", "hex") == b""
    assert output(*quiet, "sig.raw", "--format", "raw") == b""
    assert output(*quiet, "sig.noid", "--id-hex", "") == b""
    text = output("sign", "-k", "sm2", "--format", "raw", "--encoding", "base64", stdin=b"")
    SM2.public_key().verify(base64.b64decode(text), b"", id=ID, format="raw")

    expected = P256.sign(MESSAGE, hash="sha384", deterministic=True)
    sign = ["sign", "-k", "p256", "--hash", "sha384", "--deterministic"]
    assert output(*sign, stdin=MESSAGE) == expected
    digest = hashlib.sha384(MESSAGE).hexdigest().encode() + b"\n"
    assert output(*sign, "--prehashed", stdin=digest) == expected


def test_ciphertext_options():
    options = ["--layout", "c1c2c3_bare", "--encoding", "hex"]
    text = output("encrypt", "-k", "sm2.pub", "message", *options)
    assert SM2.decrypt(bytes.fromhex(text.decode()), layout="c1c2c3_bare") == MESSAGE
    assert output("decrypt", "-k", "sm2", *options, stdin=text) == MESSAGE
    assert output("decrypt", "-k", "sm2", "--encoding", "base64", "ct.b64") == MESSAGE


def test_info():
    assert f"version: {provec.__version__}\ntier: ".encode() in output("info")
    assert "unknown tier" in complaint(SYSTEM, "info", PROVEC_TIER="sse9")
    point = SM2.public_key().to_bytes().hex()
    assert output("info", "sm2").decode() == f"curve: sm2\nkind: private\npublic key: {point}\n"
    assert b"curve: x25519\nkind: public\n" in output("info", "x25519.pub")


@pytest.mark.parametrize(
    "text",
    [
        SIGNATURE.hex(":"),
        " ".join(f"0X{byte:02x}" for byte in SIGNATURE),
        SIGNATURE.hex(" ").replace(" ", "\N{NO-BREAK SPACE}"),
    ],
    ids=["colons", "prefixes", "no-break spaces"],
)
def test_hex_as_people_write_it(text):
    line = ["convert", "signature", "--from", "der", "--to", "der", "--from-encoding", "hex"]
    assert output(*line, stdin=text.encode()) == SIGNATURE


@pytest.mark.parametrize(
    ("content", "encoding", "code", "cause"),
    [
        (SIGNATURE.hex().encode("utf-16"), "hex", INPUT, "UTF-16"),
        (SIGNATURE.hex().encode("utf-16"), "binary", REJECTED, "UTF-16"),
        (SIGNATURE.hex().encode()[1:], "hex", INPUT, "odd number of digits"),
        (b"30x" + SIGNATURE.hex().encode()[1:], "hex", INPUT, "other characters"),
        (base64.b64encode(SIGNATURE.hex().encode()), "base64", REJECTED, "encoded once more"),
        (b"sig.raw\n", "binary", REJECTED, "the name of a file"),
    ],
    ids=["utf-16", "utf-16 as binary", "odd", "stray x", "twice", "name"],
)
def test_a_signature_in_the_wrong_form_is_told_so(content, encoding, code, cause):
    line = ["verify", "-k", "sm2.pub", "-s", "-", "message", "--encoding", encoding]
    assert cause in complaint(code, *line, stdin=content)


def test_a_digest_is_verified_under_the_hash_that_is_named():
    Path("sig").write_bytes(P256.sign(MESSAGE, hash="sha384"))
    line = ["verify", "-k", "p256.pub", "-s", "sig", "--prehashed"]
    digest = hashlib.sha384(MESSAGE).digest()
    assert output(*line, "--hash", "sha384", stdin=digest) == b"the signature is valid\n"
    assert "it has 48 bytes" in complaint(INPUT, *line, stdin=digest)
    assert "it has 31 hex digits" in complaint(INPUT, *line, stdin=b"a" * 31 + b"\n")
