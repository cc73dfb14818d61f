"""A test with `ours` or `theirs` runs on the system's OpenSSL, and on that in SECOND_OPENSSL."""

import os
import shutil
import subprocess

import pytest

from provider.installations import Installation, second
from provider.sides import Side
from support.build import make
from support.tools import lack


def pytest_itemcollected(item):
    item.add_marker("unsanitized")


@pytest.fixture(scope="session")
def module():
    """The provider as `make provider` builds it."""
    for program in ("openssl", "pkg-config"):
        if not shutil.which(program):
            lack(program)
    if subprocess.run(["pkg-config", "--atleast-version=3", "libcrypto"]).returncode:
        lack("OpenSSL 3's development package")
    return make("provec.so")


@pytest.fixture(scope="session")
def traced(module):
    return make("traced/provec.so")


@pytest.fixture(scope="session", params=["system", "second"])
def installation(request, module):
    if request.param == "system":
        return Installation()
    if not second():
        give_up = pytest.fail if os.environ.get("PROVEC_REQUIRE_TOOLS") else pytest.skip
        give_up("needs the folder of a second OpenSSL in SECOND_OPENSSL")
    return second()


@pytest.fixture
def ours(installation, traced, tmp_path):
    return Side(installation, traced, tmp_path, "ours")


@pytest.fixture
def theirs(installation, tmp_path):
    return Side(installation, None, tmp_path, "theirs")
