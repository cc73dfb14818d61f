"""Each test is a project of its own, outside the checkout, that takes provec in."""

import shutil
from pathlib import Path

import pytest

from support.build import BUILD, ROOT, make
from support.docs import examples
from support.process import succeed

SETTINGS = ("MAKEFLAGS", "BUILD", "WIDE", "AMALGAMATED", "CC", "CPPFLAGS", "CFLAGS", "LDFLAGS")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """Has the README's program, and none of the settings of the make that runs the tests."""
    monkeypatch.chdir(tmp_path)
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)
    Path("main.c").write_text(examples("../README.md", "c"))


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """A git repository of the files that a build may see, as they are now."""
    folder = tmp_path_factory.mktemp("provec")
    for name in (".gitignore", "CMakeLists.txt"):
        shutil.copy(ROOT / name, folder)
    for name in ("impl", "bindings", "tests/bench/peers"):
        ignore = shutil.ignore_patterns("target")
        shutil.copytree(ROOT / name, folder / name, symlinks=True, ignore=ignore)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    succeed(*git, "init", "--initial-branch=main")
    succeed(*git, "add", ".")
    succeed(*git, "commit", "--no-gpg-sign", "-m", "Snapshot")
    return folder


@pytest.fixture(scope="session")
def made_library():
    """Make's static library, with the default compiler and flags."""
    settings = (BUILD / "settings").read_text()
    is_default = settings.startswith("cc ") and settings.endswith(" CPPFLAGS= CFLAGS= LDFLAGS=\n")
    if not is_default or "PV_GENERIC_WIDE" in settings:
        pytest.skip("needs make's default build")
    return BUILD / "libprovec.a"


@pytest.fixture(scope="session")
def tools():
    """The folder of Meson, Ninja and the Python that has Zig."""
    return make("vendoring-venv/ready").with_name("bin")


@pytest.fixture(scope="session")
def amalgamation():
    """The folder of provec.c and provec.h."""
    make("amalgamation/provec.h")
    return make("amalgamation/provec.c").parent
