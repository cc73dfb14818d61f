"""The provec command on a pseudo-terminal: progress, memory, interruption, prompts and typing."""

import fcntl
import os
import re
import signal
import subprocess
import termios
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from support.command import COMMAND, ENVIRONMENT, openssl
from support.package import provec

KEY = provec.SM2PrivateKey(bytes(range(1, 33)))
SIGN = ["sign", "-k", "key", "-o", "signature"]
# getrusage would count the memory of pytest, which the child had between fork and exec.
REPORTING_PEAK = (
    "import atexit, pathlib, runpy;"
    "status = pathlib.Path('/proc/self/status');"
    "atexit.register(lambda: pathlib.Path('status').write_text(status.read_text()));"
    "runpy.run_module('provec')"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("key").write_bytes(KEY.to_pem())


def as_in_the_foreground():
    """A background job inherits an ignored SIGINT. The alarm ends a command that never would."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.alarm(300)
    os.setsid()
    fcntl.ioctl(2, termios.TIOCSCTTY, 0)


@contextmanager
def on_terminal(*arguments, command=COMMAND, typed=False):
    """Start the command, and give it with the screen that it writes to."""
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [*command, *arguments],
        env=ENVIRONMENT,
        stdin=terminal if typed else subprocess.DEVNULL,
        stdout=terminal,
        stderr=terminal,
        preexec_fn=as_in_the_foreground,
    ) as process:
        os.close(terminal)
        try:
            yield process, screen
        finally:
            process.kill()
            os.close(screen)


def shown(screen, until=None):
    text = b""
    with suppress(OSError):  # Linux reports that the other side has closed as EIO
        while not (until and until in text) and (more := os.read(screen, 4096)):
            text += more
    return text.decode()


def test_a_gibibyte_is_signed_in_little_memory_with_progress():
    with Path("message").open("wb") as file:
        file.truncate(1 << 30)
    command = [COMMAND[0], "-c", REPORTING_PEAK]
    with on_terminal(*SIGN, "message", command=command) as (process, screen):
        percentages = [int(number) for number in re.findall(r"signing: +(\d+)%", shown(screen))]
        assert process.wait() == 0
    assert percentages == sorted(percentages)
    assert percentages[0] < percentages[-1] == 100
    peak_kib = int(re.search(r"VmHWM:\s+(\d+) kB", Path("status").read_text())[1])
    assert peak_kib < 64 * 1024
    sm2 = ["-sm3", "-sigopt", "distid:1234567812345678"]
    verdict = openssl("dgst", *sm2, "-prverify", "key", "-signature", "signature", "message")
    assert verdict == b"Verified OK\n"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_signature_leaves_no_file(number):
    with on_terminal(*SIGN, "/dev/zero") as (process, screen):
        assert "signing" in shown(screen, until=b"B/s")
        process.send_signal(number)
        assert "Traceback" not in shown(screen)
        assert process.wait() == 128 + number
    assert [path.name for path in Path().iterdir()] == ["key"]


def test_a_failure_behind_the_progress_bar_still_names_its_cause():
    Path("public").write_bytes(KEY.public_key().to_pem())
    Path("signature").write_bytes(KEY.sign(KEY.to_pem(), id=b""))
    with on_terminal("verify", "-k", "public", "-s", "signature", "key") as (process, screen):
        assert "made with the empty ID" in shown(screen)
        assert process.wait() == 1


def test_binary_output_is_kept_off_a_terminal():
    with on_terminal("sign", "-k", "key", "key") as (process, screen):
        assert "standard output is a terminal" in shown(screen)
        assert process.wait() == 2
    with on_terminal("sign", "-qk", "key", "key", "--encoding", "hex") as (process, screen):
        signature = bytes.fromhex(shown(screen))
    KEY.public_key().verify(signature, KEY.to_pem(), id=provec.SM2_DEFAULT_ID)


def answer(screen, prompt, line):
    assert prompt in shown(screen, until=prompt.encode())
    os.write(screen, line)


def echoes(screen):
    return bool(termios.tcgetattr(screen)[3] & termios.ECHO)


def test_a_passphrase_is_asked_for_and_not_shown():
    Path("key").write_bytes(KEY.to_pem(passphrase="thé"))
    with on_terminal("pubkey", "key", "-o", "public", typed=True) as (process, screen):
        answer(screen, "Passphrase for key: ", "thé\n".encode())
        assert shown(screen) == "\r\n"
        assert process.wait() == 0
        assert echoes(screen)
    assert Path("public").read_bytes() == KEY.public_key().to_pem()


@pytest.mark.parametrize(("keys", "code"), [(b"\x03", 128 + signal.SIGINT), (b"\x04", 3)])
def test_an_abandoned_prompt_restores_the_terminal(keys, code):
    Path("key").write_bytes(KEY.to_pem(passphrase="tea"))
    with on_terminal("pubkey", "key") as (process, screen):
        answer(screen, "Passphrase for key: ", keys)
        assert "Traceback" not in shown(screen)
        assert process.wait() == code
        assert echoes(screen)


@pytest.mark.parametrize(
    "line", ["keygen -c sm2 --ask-passphrase", "convert key key --ask-new-passphrase"]
)
def test_a_new_passphrase_is_typed_twice(line):
    for second, code in ((b"sea\n", 3), (b"tea\n", 0)):
        with on_terminal(*line.split(), "-o", "new") as (process, screen):
            answer(screen, "New passphrase: ", b"tea\n")
            answer(screen, "again: ", second)
            assert ("differ" in shown(screen)) == bool(code)
            assert process.wait() == code
        assert Path("new").exists() == (not code)
    assert b"ENCRYPTED" in Path("new").read_bytes()
    assert provec.load_private_key(Path("new").read_bytes(), passphrase="tea").curve == "sm2"


@pytest.mark.parametrize(
    ("key", "cause"), [("key", "the terminal is already the input"), ("/dev/tty", "same stream")]
)
def test_the_terminal_serves_as_one_input_only(key, cause):
    Path("key").write_bytes(KEY.to_pem(passphrase="tea"))
    with on_terminal("sign", "-k", key, "-o", "signature", typed=True) as (process, screen):
        assert cause in shown(screen)
        assert process.wait() == 2


def test_a_typed_message_ends_at_the_first_end_of_file():
    with on_terminal(*SIGN, typed=True) as (process, screen):
        os.write(screen, b"one\ntwo\n\x04")
        shown(screen)
        assert process.wait() == 0
    KEY.public_key().verify(Path("signature").read_bytes(), b"one\ntwo\n", id=provec.SM2_DEFAULT_ID)
