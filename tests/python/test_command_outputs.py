"""An output of the command destroys nothing, widens no mode, and is whole or absent."""

import os
import signal
import struct
from pathlib import Path

import pytest

from support.command import (
    INPUT,
    REJECTED,
    SYSTEM,
    USAGE,
    command_after,
    files,
    mode,
    output,
    shell,
)
from support.command_files import FILES, MESSAGE, SM2, folder  # noqa: F401

pytestmark = pytest.mark.usefixtures("folder")

PUBLIC = FILES["sm2.pub"]
ACL = "system.posix_acl_access"
NOBODY = 65534

# Faults of the system, as Python to run before the command.
FAULTS = """
import errno, os, signal, sys

def stop(number):
    os.kill(os.getpid(), number)

def fail(number):
    raise OSError(number, os.strerror(number))

def before(name, fault):
    real = getattr(os, name)
    setattr(os, name, lambda *arguments, **named: (fault(), real(*arguments, **named))[1])

def on_naming(fault):
    sys.addaudithook(lambda event, _: event in ("os.link", "os.rename") and fault())

def on_rename(fault):
    sys.addaudithook(lambda event, _: event == "os.rename" and fault())

def without_nameless_files():
    def hook(event, arguments):
        if event == "open" and arguments[2] & os.O_TMPFILE == os.O_TMPFILE:
            fail(errno.EOPNOTSUPP)
    sys.addaudithook(hook)

def without_links():
    without_nameless_files()
    before("link", lambda: fail(errno.EPERM))
"""
FILE_SYSTEMS = ["", "without_nameless_files()", "without_links()"]


def faulty(*lines):
    return command_after("\n".join([FAULTS, *lines]))


@pytest.mark.parametrize(
    "line",
    [
        "sign -k sm2 message -fo message",
        "sign -k sm2 -fo message <message",
        "sign -k sm2 message >>message",
        "sign -k sm2 message 1<>message",
        "sign -k sm2 message -fo /dev/fd/3 3>>message",
        "sign -k sm2 message -fo symbolic",
        "sign -k sm2 symbolic -fo hard",
        "sign -k sm2 --passphrase-file pass message -fo pass",
        "keygen -c sm2 --passphrase-file pass -fo pass",
        "encrypt -k sm2.pub message -fo message",
        "decrypt -k sm2 ct -fo ct",
        "derive -k p256 -p p256.pub >>p256.pub",
        "verify -k sm2.pub -s sig message >>sig",
        "info sm2 >>sm2",
        "convert signature sig --from der --to raw -fo sig",
    ],
)
def test_an_output_never_goes_to_an_input(line):
    Path("symbolic").symlink_to("message")
    os.link("message", "hard")
    before = files()
    assert "an output never goes to an input" in shell(f"provec {line}", USAGE)[1]
    assert files() == before


@pytest.mark.parametrize("force", ["", "--force"])
@pytest.mark.parametrize(
    "line",
    [
        "provec pubkey sm2 {} -o /dev/stdout >>log",
        "provec pubkey sm2 {} -o /dev/stderr 2>>log",
        "provec pubkey sm2 {} -o /dev/fd/5 5>>log",
        "provec pubkey sm2 {} -o /proc/self/fd/1 >>log",
        "exec 5>>log; provec pubkey sm2 {} -o /proc/$$/fd/5 | cat",
        "ln -s /dev/stdout a; ln -s a b; provec pubkey sm2 {} -o b >>log",
        "ln -s /dev/fd all; provec pubkey sm2 {} -o all/1 >>log",
    ],
)
def test_a_file_behind_a_descriptor_is_not_replaced(line, force):
    Path("log").write_bytes(b"old\n")
    shell(line.format(force))
    assert Path("log").read_bytes() == b"old\n" + PUBLIC


def test_a_descriptor_keeps_its_position():
    shell("{ echo one; provec pubkey sm2 -fo /dev/stdout; echo two; } >log")
    assert Path("log").read_bytes() == b"one\n" + PUBLIC + b"two\n"


@pytest.mark.parametrize("line", ["-fo /dev/fd/3 3<message", "-fo /dev/fd/3 3>&-", ">&-"])
def test_a_descriptor_that_cannot_be_written_is_an_error(line):
    shell(f"provec pubkey sm2 {line}", SYSTEM)
    assert files() == FILES


@pytest.mark.parametrize("system", FILE_SYSTEMS)
@pytest.mark.parametrize(
    ("line", "old", "new"),
    [
        ("pubkey sm2", 0o600, 0o600),
        ("pubkey sm2", 0o640, 0o640),
        ("pubkey sm2", 0o664, 0o664),
        ("decrypt -k sm2 ct", 0o644, 0o600),
        ("decrypt -k sm2 ct", 0o400, 0o400),
    ],
)
def test_replacing_never_widens_a_mode(line, old, new, system):
    Path("sig").chmod(old)
    shell(f"provec {line} -fo sig", command=faulty(system))
    assert mode("sig") == new
    assert files() == FILES | {"sig": PUBLIC if "pubkey" in line else MESSAGE}


def test_a_file_that_held_data_keeps_its_mode_and_gets_a_warning():
    assert "lets others read it" in shell("provec decrypt -k sm2 ct >>sig")[1]
    assert (mode("sig"), files()["sig"]) == (0o644, FILES["sig"] + MESSAGE)
    Path("sig").chmod(0o600)
    assert shell("provec decrypt -k sm2 ct >>sig") == (b"", "")


def test_replacing_keeps_the_group_or_takes_away_its_rights():
    group = NOBODY if os.geteuid() == 0 else max({*os.getgroups()} - {os.getegid()}, default=None)
    if group is None:
        pytest.skip("the user has only one group")
    os.chown("sig", -1, group)
    Path("sig").chmod(0o664)
    output("pubkey", "sm2", "-fo", "sig")
    assert (mode("sig"), Path("sig").stat().st_gid) == (0o664, group)
    shell(
        "provec pubkey sm2 -fo sig", command=faulty("before('fchown', lambda: fail(errno.EPERM))")
    )
    assert (mode("sig"), Path("sig").stat().st_gid) == (0o644, os.getegid())


def set_acl(name, attribute):
    """Linux's form of user::rw-, user:nobody:r--, group::---, mask::r--, other::---."""
    entries = [(1, 6, -1), (2, 4, NOBODY), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        os.setxattr(name, attribute, acl)
    except OSError:
        pytest.skip("the file system has no ACLs")
    return acl


def test_replacing_keeps_an_acl():
    acl = set_acl("sig", ACL)
    output("pubkey", "sm2", "-fo", "sig")
    assert (mode("sig"), os.getxattr("sig", ACL)) == (0o640, acl)


def test_replacing_does_not_take_on_the_acl_of_the_directory():
    Path("sig").chmod(0o640)
    set_acl(".", "system.posix_acl_default")
    output("pubkey", "sm2", "-fo", "sig")
    assert (mode("sig"), ACL in os.listxattr("sig")) == (0o640, False)


@pytest.mark.parametrize("system", FILE_SYSTEMS)
@pytest.mark.parametrize(
    ("fault", "out", "code"),
    [
        ("before('fsync', lambda: stop(signal.SIGKILL))", "new", 128 + signal.SIGKILL),
        ("before('fsync', lambda: stop(signal.SIGKILL))", "sig", 128 + signal.SIGKILL),
        ("on_naming(lambda: stop(signal.SIGKILL))", "new", 128 + signal.SIGKILL),
        ("on_rename(lambda: stop(signal.SIGKILL))", "sig", 128 + signal.SIGKILL),
        ("on_rename(lambda: os.killpg(0, signal.SIGKILL))", "sig", -signal.SIGKILL),
        ("before('fsync', lambda: fail(errno.ENOSPC))", "new", SYSTEM),
        ("on_naming(lambda: fail(errno.EIO))", "new", SYSTEM),
        ("on_rename(lambda: fail(errno.EIO))", "sig", SYSTEM),
    ],
)
def test_a_write_that_is_cut_short_leaves_nothing(fault, out, code, system):
    force = "--force" if out in FILES else ""
    shell(f"provec decrypt -k sm2 ct -o {out} {force}; exit $?", code, faulty(system, fault))
    assert files() == FILES


@pytest.mark.parametrize("system", FILE_SYSTEMS)
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGUSR1])
@pytest.mark.parametrize("out", ["new", "sig --force"])
def test_a_signal_at_the_last_moment_leaves_all_or_nothing(out, number, system):
    command = faulty(system, f"on_naming(lambda: stop({number}))")
    shell(f"provec decrypt -k sm2 ct -o {out}; exit $?", 128 + number, command)
    assert files() in (FILES, FILES | {out.split()[0]: MESSAGE})


@pytest.mark.parametrize("system", FILE_SYSTEMS)
def test_a_new_file_is_written_but_one_that_appears_meanwhile_is_kept(system):
    shell("provec decrypt -k sm2 ct -o plain", command=faulty(system))
    rival = "before('fsync', lambda: os.system('echo rival >new'))"
    shell("provec decrypt -k sm2 ct -o new", SYSTEM, faulty(system, rival))
    assert files() == FILES | {"plain": MESSAGE, "new": b"rival\n"}
    assert mode("plain") == 0o600


@pytest.mark.parametrize("way", [">", ">>"])
def test_a_file_behind_standard_output_loses_a_partial_result(way):
    Path("ct").write_bytes(SM2.public_key().encrypt(bytes(1 << 16)))
    line = f"ulimit -f 8; {{ echo one; provec decrypt -k sm2 ct; echo $?; }} {way}log"
    assert "File too large" in shell(line, command=command_after(""))[1]
    assert Path("log").read_text() == f"one\n{SYSTEM}\n"


@pytest.mark.parametrize("errors", ["2>&-", "2>/dev/full", "<&- 2>&-"])
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("verify -q -k sm2.pub -s sig message", 0),
        ("verify -k sm2.pub -s sig empty", REJECTED),
        ("verify --nonsense", USAGE),
        ("verify -k message -s sig empty", INPUT),
        ("verify -k absent -s sig message", SYSTEM),
    ],
)
def test_without_standard_error_each_exit_code_keeps_its_meaning(line, code, errors):
    assert shell(f"provec {line} {errors}", code)[0] == b""


@pytest.mark.parametrize("place", [">&-", ">/dev/full"])
@pytest.mark.parametrize("line", ["--help", "--version", "verify -k sm2.pub -s sig message"])
def test_text_that_cannot_be_written_is_a_failure_of_the_system(line, place):
    assert "standard output: " in shell(f"provec {line} {place}", SYSTEM)[1]


def test_a_reader_that_leaves_is_a_failure_of_the_system():
    Path("message").write_bytes(bytes(1 << 20))
    line = "set -o pipefail; provec encrypt -k sm2.pub message | true"
    assert shell(line, SYSTEM)[1] == "provec encrypt: standard output: Broken pipe\n"


def test_running_out_of_memory_is_a_failure_of_the_system():
    limit = """
import provec._command, resource
pages = int(open('/proc/self/statm').read().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + (32 << 20), -1))
"""
    line = "provec decrypt -k sm2 --encoding hex /dev/zero"
    assert shell(line, SYSTEM, command_after(limit)) == (b"", "provec decrypt: out of memory\n")
