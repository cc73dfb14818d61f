"""The examples in docs/python.md and docs/command.md run, and those pages leave nothing out."""

import re
import shlex
import sys

import pytest

from support.build import ROOT
from support.command import COMMAND, ENVIRONMENT, output
from support.docs import examples
from support.package import provec
from support.process import succeed


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_python_examples_run():
    succeed(sys.executable, "-c", examples("python.md", "python"), **ENVIRONMENT)


@pytest.mark.needs("openssl")
def test_the_command_examples_run():
    script = f'provec() {{ {shlex.join(COMMAND)} "$@"; }}\n' + examples("command.md", "sh")
    assert "meet at noon" in succeed("bash", "-eo", "pipefail", "-c", script, **ENVIRONMENT)


def test_every_public_name_is_documented():
    words = set(re.findall(r"\w+", (ROOT / "docs/python.md").read_text()))
    assert set(provec.__all__) - words == set()


@pytest.mark.parametrize(
    "command",
    [
        *("keygen", "pubkey", "derive", "sign", "verify", "encrypt", "decrypt", "info"),
        *("convert key", "convert signature", "convert ciphertext"),
    ],
)
def test_every_option_is_documented(command):
    options = re.compile(r"--[a-z][a-z0-9-]+")
    page = (ROOT / "docs/command.md").read_text()
    usage = output(*command.split(), "--help").decode()
    assert set(options.findall(usage)) <= set(options.findall(page))
