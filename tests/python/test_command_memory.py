"""The command's memory stays under five times its input, for bad input too."""

import base64
import os
import sys
from functools import cache
from pathlib import Path

import pytest

from support.command import COMMAND, ENVIRONMENT, INPUT, REJECTED
from support.command_files import SM2, folder  # noqa: F401
from support.process import succeed

pytestmark = pytest.mark.usefixtures("folder")

SIZE = 8 << 20
# A child of pytest itself would count the memory that it had between fork and exec.
MEASURE = """
import resource, subprocess, sys
code = subprocess.run(sys.argv[1:], stderr=subprocess.DEVNULL).returncode
print(code, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
"""
WIDE = "\N{KEY}".encode()
DECRYPT = "decrypt -k sm2"


def measure(line):
    command = [*COMMAND, *line.split(), "-fo", "out"]
    return map(int, succeed(sys.executable, "-c", MEASURE, *command, **ENVIRONMENT).split())


@cache
def ciphertext(layout="der"):
    return SM2.public_key().encrypt(bytes(SIZE), layout=layout)


def flipped(data):
    return data[:-99] + bytes([data[-99] ^ 1]) + data[-98:]


CASES = {
    "good": (DECRYPT, 0, ciphertext),
    "flipped": (DECRYPT, REJECTED, lambda: flipped(ciphertext())),
    "other layout": (DECRYPT, REJECTED, lambda: ciphertext("der_c1c2c3")),
    "binary junk": (DECRYPT, REJECTED, lambda: os.urandom(SIZE)),
    "hex as binary": (DECRYPT, REJECTED, lambda: b"ab " * (SIZE // 3)),
    "spaced hex": (f"{DECRYPT} --encoding hex", 0, lambda: ciphertext().hex(" ").encode()),
    "prefixes": (f"{DECRYPT} --encoding hex", REJECTED, lambda: b"0xAB\xc2\xa0" * (SIZE // 6)),
    "odd hex": (f"{DECRYPT} --encoding hex", INPUT, lambda: b"a" * (SIZE + 1)),
    "junk as hex": (f"{DECRYPT} --encoding hex", INPUT, lambda: os.urandom(SIZE)),
    "wide hex": (f"{DECRYPT} --encoding hex", INPUT, lambda: b"ab " * (SIZE // 3) + WIDE),
    "junk as base64": (f"{DECRYPT} --encoding base64", INPUT, lambda: os.urandom(SIZE)),
    "spaced base64": (f"{DECRYPT} --encoding base64", REJECTED, lambda: b"zz " * (SIZE // 3)),
    "flipped base64": (
        f"{DECRYPT} --encoding base64",
        REJECTED,
        lambda: base64.encodebytes(flipped(ciphertext())),
    ),
    "encrypt to hex": ("encrypt -k sm2.pub --encoding hex", 0, lambda: bytes(SIZE)),
    "encrypt to base64": (
        "encrypt -k sm2.pub --encoding base64 --layout der_c1c2c3",
        0,
        lambda: bytes(SIZE),
    ),
    "convert": (
        "convert ciphertext --from der_c1c2c3 --to der_c1c2c3 --to-encoding hex",
        0,
        lambda: ciphertext("der_c1c2c3"),
    ),
}


@pytest.mark.parametrize(("line", "expected", "content"), CASES.values(), ids=CASES)
def test_memory_stays_under_five_times_the_input(line, expected, content):
    size = Path("input").write_bytes(content())
    _, idle = measure("decrypt -k sm2 ct")
    code, peak = measure(f"{line} input")
    assert code == expected
    # At the limit of 64 MiB, the interpreter's own memory is about half of the input.
    assert peak - idle < 4.4 * size
