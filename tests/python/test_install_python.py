"""The package, installed by pip outside the checkout. These tests need the package index."""

import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from support.build import ROOT
from support.process import succeed

SIGN_AND_VERIFY = """
import provec, sys
assert provec.__file__.startswith(sys.prefix)
key = provec.P256PrivateKey.generate()
key.public_key().verify(key.sign(b"message"), b"message")
print(provec.__version__)
"""


def pip(*arguments):
    # Optimising the kernels is most of a build's time, and no part of packaging.
    succeed(sys.executable, "-m", "pip", *arguments, CFLAGS="-O0")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the files that a build needs, as they are now."""
    folder = tmp_path_factory.mktemp("provec")
    for name in (".gitignore", "LICENSE", "Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    for name in ("impl", "bindings"):
        shutil.copytree(ROOT / name, folder / name)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    succeed(*git, "init")
    succeed(*git, "add", ".")
    succeed(*git, "commit", "--no-gpg-sign", "-m", "Snapshot")
    return folder


@pytest.fixture(autouse=True)
def outside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


def install_and_use(requirement):
    succeed(sys.executable, "-m", "venv", "--without-pip", "env")
    python, provec = Path("env/bin/python").absolute(), "env/bin/provec"
    pip("--python", python, "install", requirement)
    version = succeed(python, "-c", SIGN_AND_VERIFY)
    assert succeed(provec, "--version") == f"provec {version}"
    succeed(provec, "keygen", "-c", "sm2", "-o", "key")
    succeed(provec, "pubkey", "key", "-o", "public")
    succeed(provec, "sign", "-k", "key", "public", "-o", "signature")
    assert "valid" in succeed(provec, "verify", "-k", "public", "-s", "signature", "public")


def test_from_a_built_wheel(repository):
    pip("wheel", "--no-deps", repository)
    (wheel,) = Path().glob("provec-*-py3-none-linux_*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {"provec/py.typed", "provec/libprovec.so"} <= set(archive.namelist())
    install_and_use(wheel)


def test_from_a_source_archive(repository):
    pip("install", "--target", "backend", "hatchling")
    build = f"import os, hatchling.build; os.chdir({str(repository)!r}); "
    build += f"hatchling.build.build_sdist({str(Path.cwd())!r})"
    succeed(sys.executable, "-c", build, PYTHONPATH=str(Path("backend").absolute()))
    (archive,) = Path().glob("provec-*.tar.gz")
    install_and_use(archive)


def test_from_a_git_url(repository):
    install_and_use(f"git+{repository.as_uri()}")
