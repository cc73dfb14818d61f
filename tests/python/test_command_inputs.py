"""An input of the command ends only at its end, and one stream never serves as two."""

import os
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from support.command import COMMAND, ENVIRONMENT, INPUT, PATIENCE_SECONDS, SYSTEM, USAGE, shell
from support.command_files import FILES, ID, MESSAGE, P256, SM2, folder  # noqa: F401

pytestmark = pytest.mark.usefixtures("folder")

SIGNED = P256.sign(MESSAGE, deterministic=True)
SIGN = "sign --deterministic"


def socket_pair():
    return [end.detach() for end in socket.socketpair()]


def until_it_waits(process):
    """Return once the process has ended, or has slept a while, as it does for a descriptor."""
    deadline, asleep = time.monotonic() + PATIENCE_SECONDS, 0
    while asleep < 5 and process.poll() is None:
        assert time.monotonic() < deadline
        state = Path(f"/proc/{process.pid}/stat").read_text().rpartition(") ")[2][0]
        asleep = asleep + 1 if state == "S" else 0
        time.sleep(0.01)


def with_a_pause(line, content, channel):
    """The output of a command whose non-blocking standard input stalls halfway."""
    reader, writer = channel()
    os.set_blocking(reader, False)
    half = len(content) // 2
    os.write(writer, content[:half])
    with subprocess.Popen(
        [*COMMAND, *line.split()], env=ENVIRONMENT, stdin=reader, stdout=subprocess.PIPE
    ) as process:
        until_it_waits(process)
        assert not os.get_blocking(reader)
        os.write(writer, content[half:])
        os.close(writer)
        written = process.communicate()[0]
    os.close(reader)
    assert process.returncode == 0
    return written


@pytest.mark.parametrize("channel", [os.pipe, socket_pair])
@pytest.mark.parametrize(
    ("line", "name", "expected"),
    [
        (f"{SIGN} -k p256", "message", SIGNED),
        (f"{SIGN} -k /dev/stdin message", "p256", SIGNED),
        ("verify -k sm2.pub -s - message", "sig", b"the signature is valid\n"),
        ("verify -k sm2.pub -s sig", "message", b"the signature is valid\n"),
        ("derive -k p256 -p -", "p256.pub", P256.exchange(P256.public_key())),
        ("decrypt -k sm2", "ct", MESSAGE),
    ],
    ids=["message", "key", "signature", "verified message", "peer", "ciphertext"],
)
def test_a_pause_is_not_the_end(line, name, expected, channel):
    assert with_a_pause(line, FILES[name], channel) == expected


def test_a_pause_does_not_cut_a_plaintext_or_a_passphrase():
    assert SM2.decrypt(with_a_pause("encrypt -k sm2.pub", MESSAGE, os.pipe)) == MESSAGE
    key = with_a_pause("keygen -c sm2 --passphrase-file -", FILES["pass"], os.pipe)
    assert type(SM2).load(key, passphrase="tea at four").curve == "sm2"


def test_a_full_non_blocking_output_is_waited_for():
    message = os.urandom(1 << 20)
    Path("ct").write_bytes(SM2.public_key().encrypt(message))
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    line = [*COMMAND, "decrypt", "-k", "sm2", "ct"]
    with subprocess.Popen(line, env=ENVIRONMENT, stdout=writer) as process:
        until_it_waits(process)
        assert not os.get_blocking(writer)
        os.close(writer)
        with open(reader, "rb") as pipe:
            assert pipe.read() == message
    assert process.returncode == 0


def test_a_full_non_blocking_standard_error_is_given_up():
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with suppress(BlockingIOError):
        while True:
            os.write(writer, bytes(4096))
    line = [*COMMAND, "info", "absent"]
    done = subprocess.run(line, env=ENVIRONMENT, stderr=writer, timeout=PATIENCE_SECONDS)
    os.close(reader)
    os.close(writer)
    assert done.returncode == SYSTEM


@pytest.mark.parametrize(
    "line",
    [
        "cat sm2 | provec sign -k /dev/stdin",
        "cat sm2 | provec sign -k - /dev/fd/0",
        "cat sm2 | provec sign -k /proc/self/fd/0 /proc/thread-self/fd/0",
        "cat sm2 | provec sign -k /dev/fd/3 3<&0",
        "ln -s /dev/stdin a; ln -s a b; cat sm2 | provec sign -k b",
        "provec sign -k /dev/stdin <sm2",
        "mkfifo pipe; ln -s pipe link; provec sign -k pipe link 3<>pipe",
        "cat sig | provec verify -k sm2.pub -s /dev/stdin",
        "cat p256 | provec derive -k - -p /dev/stdin",
        "cat pass | provec sign -k sm2 --passphrase-file /dev/stdin",
        "cat pass | provec convert key sm2 --passphrase-file - --new-passphrase-file /dev/fd/0",
    ],
)
def test_one_stream_is_not_two_inputs(line):
    written, errors = shell(line, USAGE)
    assert written == b""
    assert "are the same stream" in errors


@pytest.mark.parametrize(
    "line",
    [
        "provec sign -k sm2 sm2",
        "provec sign -k sm2 <sm2",
        "provec sign -k /dev/fd/3 3<sm2 <sm2",
        "provec sign -k <(cat sm2) <(cat sm2)",
    ],
)
def test_one_file_may_be_opened_twice(line):
    SM2.public_key().verify(shell(line)[0], FILES["sm2"], id=ID)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("sign -k sm2", "message"),
        ("sign -k sm2 /dev/stdin", "message"),
        ("sign -k sm2 --prehashed", "key.hex"),
        ("verify -k sm2.pub -s sig", "message"),
        ("verify -k sm2.pub -s - message", "sig"),
        ("encrypt -k sm2.pub", "message"),
        ("decrypt -k sm2", "ct"),
        ("pubkey", "sm2"),
        ("keygen -c sm2 --passphrase-file -", "pass"),
    ],
)
def test_a_file_at_its_end_is_an_error(line, name):
    written, errors = shell(f"{{ cat >/dev/null; provec {line}; }} <{name}", INPUT)
    assert written == b""
    assert "already at its end" in errors


def test_two_descriptors_with_one_position_do_not_sign_the_empty_message():
    assert "already at its end" in shell("provec sign -k /dev/fd/3 <sm2 3<&0", INPUT)[1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("provec sign -k sm2 <empty", b""),
        ("{ read -r; provec sign -k sm2 /dev/stdin; } <message", b"\0"),
        ("provec sign -k sm2 /proc/version", Path("/proc/version").read_bytes()),
    ],
    ids=["empty", "partly read", "without a size"],
)
def test_what_is_left_of_a_file_is_signed(line, message):
    SM2.public_key().verify(shell(line)[0], message, id=ID)


@pytest.mark.parametrize("line", ["<&-", "/dev/stdin <&-", "/dev/fd/3 3<&-"])
def test_a_closed_descriptor_is_no_input(line):
    assert shell(f"provec sign -k sm2 {line}", SYSTEM)[0] == b""
