"""Each form of the library builds and links for macOS. Nothing here can run it."""

import os
import struct
from pathlib import Path

import pytest

from support.build import ROOT
from support.docs import examples
from support.process import succeed

pytestmark = pytest.mark.unsanitized

MACH_O, EXECUTABLE = 0xFEEDFACF, 2
CPUS = {"aarch64": 0x0100000C, "x86_64": 0x01000007}
# Optimising is most of a build's time. Zig would turn a sanitizer on without it.
FLAGS = ["-O0", "-fno-sanitize=undefined", "-Werror"]


@pytest.fixture
def zig(tools, tmp_path, tmp_path_factory, monkeypatch):
    """Gives one of Zig's commands as a program."""
    for name in ("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"):
        monkeypatch.setenv(name, str(tmp_path_factory.getbasetemp() / "zig"))
    program = succeed(tools / "python", "-c", "import ziglang; print(ziglang.__path__[0])").strip()

    def command(name, options=""):
        script = tmp_path / f"zig-{name}"
        script.write_text(f'#!/bin/sh\nexec "{program}/zig" {name} {options} "$@"\n')
        script.chmod(0o755)
        return script

    return command


def assert_is_a_program_with_each_tier(path, cpu):
    program = Path(path).read_bytes()
    assert struct.unpack_from("<II4xI", program) == (MACH_O, CPUS[cpu], EXECUTABLE)
    assert b"_pv_x25519_four_way_ifma" in program
    assert (b"_pv_x25519_four_way_avx2" in program) == (cpu == "x86_64")


@pytest.mark.parametrize("cpu", CPUS)
def test_make_builds_the_static_library(zig, tmp_path, cpu):
    cc, library = zig("cc", f"-target {cpu}-macos"), tmp_path / "libprovec.a"
    settings = [f"CC={cc}", f"AR={zig('ar')}", f"CFLAGS={' '.join(FLAGS)}", f"BUILD={tmp_path}"]
    succeed("make", "-s", "-C", ROOT, f"-j{os.cpu_count()}", *settings, library)
    succeed(cc, *FLAGS, f"-I{ROOT}/impl", "main.c", library, "-o", "app")
    assert_is_a_program_with_each_tier("app", cpu)


@pytest.mark.parametrize("cpu", CPUS)
def test_the_amalgamation_links(zig, amalgamation, cpu):
    sources = ["main.c", amalgamation / "provec.c"]
    succeed(zig("cc", f"-target {cpu}-macos"), *FLAGS, f"-I{amalgamation}", *sources, "-o", "app")
    assert_is_a_program_with_each_tier("app", cpu)


@pytest.mark.needs("cmake")
def test_cmake_builds_it_optimised(zig):
    Path("third_party").mkdir()
    Path("third_party/provec").symlink_to(ROOT)
    lists = examples("vendoring.md", "cmake", "add_subdirectory")
    Path("CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.16)\nproject(a C)\n{lists}"
    )
    settings = {
        "SYSTEM_NAME": "Darwin",
        "C_COMPILER": zig("cc", "-target aarch64-macos"),
        "AR": zig("ar"),
        "RANLIB": zig("ranlib"),
        "INSTALL_NAME_TOOL": "unused",
    }
    succeed("cmake", "-B", "out", *(f"-DCMAKE_{name}={value}" for name, value in settings.items()))
    succeed("cmake", "--build", "out", "--parallel", os.cpu_count())
    assert_is_a_program_with_each_tier("out/app", "aarch64")
