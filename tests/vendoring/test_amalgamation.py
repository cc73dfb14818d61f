"""The library as one file: what it exports and computes, and the builds that take it."""

import json
import os
import platform
import re
import shutil
import sys
from pathlib import Path

import pytest

from support.build import BUILD, ROOT
from support.docs import examples
from support.library import declarations
from support.process import succeed

pytestmark = pytest.mark.unsanitized

PAGE = (ROOT / "docs/vendoring.md").read_text()
# Optimising is most of a build's time, and no part of what another build system adds.
QUICKLY = "-O0"


def advised(compiler):
    return re.search(rf"(?m)^\| {compiler} \| `(.*?)`", PAGE)[1]


def make(name, *arguments):
    """Runs make on the amalgamation, in a folder that outlasts the test."""
    folder = os.path.relpath(BUILD / "amalgamated" / name, ROOT)
    settings = [
        "AMALGAMATED=yes",
        f"BUILD={folder}",
        f"VENV={sys.prefix}",
        "FILES=tests/known_answers",
    ]
    return succeed(
        "make", "-s", "-C", ROOT, f"--old-file={sys.prefix}/ready", *settings, *arguments
    )


@pytest.fixture
def copied(amalgamation):
    for name in ("provec.c", "provec.h"):
        shutil.copy(amalgamation / name, name)


@pytest.mark.parametrize(
    "compiler",
    [pytest.param(name, marks=pytest.mark.needs(name)) for name in ("gcc", "clang-19")],
)
def test_it_gives_the_known_answers_and_leaves_no_secret_behind(compiler):
    added = advised("GCC on ARM") if platform.machine() == "aarch64" else ""
    added = added if compiler == "gcc" else advised("Clang")
    settings = [f"CC={compiler}", f"CFLAGS=-Wall -Wextra -Wpedantic -Werror {added}"]
    assert re.search(
        r"(?m)^[1-9]\d* passed, 0 failed, 0 skipped$", make(compiler, *settings, "vectors")
    )
    assert " passed" in make(compiler, *settings, "pytest", "TESTS=tests/api/test_residue.py")

    compiled = BUILD / "amalgamated" / compiler / "amalgamation/provec.o"
    exported = succeed("nm", "--extern-only", "--defined-only", compiled).split()[2::3]
    assert set(exported) == set(re.findall(r"\b(provec_\w+)\(", declarations()))
    if platform.machine() == "x86_64":
        code = succeed("objdump", "--disassemble", "--no-show-raw-insn", compiled)
        for instruction in ("vpmuludq .*ymm", "vfmadd", "vpmuludq .*zmm", "vpmadd52luq .*zmm"):
            assert re.search(instruction, code)


@pytest.mark.usefixtures("copied")
@pytest.mark.needs("aarch64-linux-gnu-gcc", "qemu-aarch64")
def test_the_same_file_runs_on_arm():
    options = ["-Wall", "-Wextra", "-Werror", "-static", QUICKLY, advised("GCC on ARM")]
    succeed("aarch64-linux-gnu-gcc", *options, "-I.", "provec.c", ROOT / "docs/examples/demo.c")
    assert "portable" in succeed("qemu-aarch64", "./a.out")


@pytest.mark.usefixtures("copied")
def test_meson_builds_it(tools):
    Path("meson.build").write_text(examples("vendoring.md", "meson"))
    path = f"{tools}:{os.environ['PATH']}"
    succeed(tools / "meson", "setup", "out", PATH=path, CFLAGS=QUICKLY)
    succeed(tools / "meson", "compile", "-C", "out", PATH=path)
    assert succeed("out/app") == "success\n"
    commands = json.loads(Path("out/compile_commands.json").read_text())
    assert [" -O2 " in c["command"] for c in commands if "provec.c" in c["file"]] == [True]


@pytest.mark.usefixtures("copied")
@pytest.mark.needs("go")
def test_cgo_builds_it():
    Path("main.c").unlink()
    Path("main.go").write_text(examples("vendoring.md", "go"))
    Path("go.mod").write_text("module app\n")
    assert succeed("go", "run", ".", CGO_ENABLED="1", CGO_CFLAGS=QUICKLY) == "success\n"
