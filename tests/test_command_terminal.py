"""The provec command on a pseudo-terminal: progress, memory, interruption and binary output."""

import os
import re
import signal
import subprocess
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


@contextmanager
def on_terminal(*arguments, command=COMMAND):
    """Start the command, and give it with the screen that it writes to."""
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [*command, *arguments],
        env=ENVIRONMENT,
        stdin=subprocess.DEVNULL,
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
