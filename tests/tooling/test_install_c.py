"""make install, and programs outside the checkout that link against what it installed."""

import os
import re
import shlex
from pathlib import Path

import pytest

from support.build import BUILD, ROOT
from support.docs import examples
from support.process import succeed

HEADER = (ROOT / "impl/provec.h").read_text()
VERSION = re.search(r'PROVEC_VERSION "(.*)"', HEADER)[1]
PROGRAM = """
#include <provec.h>
#include <stdio.h>

int main(void) {
  uint8_t key[32], point[65], signature[64];
  if (provec_sm2_keygen(key, point) || provec_sm2_sign(signature, key, "id", 2, "yes", 3))
    return 1;
  puts(provec_strerror(provec_sm2_verify_vartime(signature, point, 65, "id", 2, "yes", 3)));
  puts(provec_strerror(provec_sm2_verify_vartime(signature, point, 65, "id", 2, "no", 2)));
  return 0;
}
"""
VERDICTS = "success\nthe signature does not match this key and message\n"
CMAKE_PROJECT = """
cmake_minimum_required(VERSION 3.19)
project(user C)
find_package(provec 99 QUIET)
if(provec_FOUND)
  message(FATAL_ERROR "a later version was accepted")
endif()
find_package(provec 0.1...<99 REQUIRED)
add_executable(static main.c)
target_link_libraries(static provec::provec_static)
"""


def make(*arguments):
    return succeed("make", "-s", "-C", ROOT, f"BUILD={os.path.relpath(BUILD, ROOT)}", *arguments)


def installed(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


@pytest.fixture(autouse=True)
def outside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("main.c").write_text(PROGRAM)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install") / "a prefix"
    make("install", f"PREFIX={folder}")
    return folder


def test_destdir_stages_every_file_and_uninstall_removes_them(tmp_path):
    stage = tmp_path / "stage"
    settings = ["PREFIX=/opt/provec", f"DESTDIR={stage}"]
    make("install", *settings)
    assert installed(stage / "opt/provec") == {
        "include/provec.h",
        "lib/libprovec.a",
        "lib/libprovec.so",
        "lib/libprovec.so.0",
        f"lib/libprovec.so.{VERSION}",
        "lib/pkgconfig/provec.pc",
        "lib/cmake/provec/provec-config.cmake",
        "lib/cmake/provec/provec-config-version.cmake",
    }
    search = {"PKG_CONFIG_PATH": f"{stage}/opt/provec/lib/pkgconfig"}
    flags = succeed("pkg-config", "--cflags", "--libs", "provec", **search)
    assert flags.split() == ["-I/opt/provec/include", "-L/opt/provec/lib", "-lprovec"]
    assert succeed("pkg-config", "--modversion", "provec", **search).strip() == VERSION
    make("uninstall", *settings)
    assert installed(stage) == set()


def test_a_relative_prefix_is_refused(tmp_path):
    with pytest.raises(AssertionError, match="must be absolute"):
        make("install", "PREFIX=local", f"DESTDIR={tmp_path}/")


def test_the_shared_library_is_versioned_and_exports_just_the_header(prefix):
    library = prefix / "lib/libprovec.so"
    assert "soname: [libprovec.so.0]" in succeed("readelf", "-d", library, LC_ALL="C")
    symbols = succeed("nm", "--dynamic", "--defined-only", library).split()[2::3]
    assert set(symbols) == set(re.findall(r"\b(provec_\w+)\(", HEADER))


@pytest.mark.parametrize("compiler", ["cc -std=c99", "cc -static", "c++ -std=c++11 -x c++"])
def test_a_program_links_through_pkg_config(prefix, compiler):
    search = {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig"}
    flags = shlex.split(succeed("pkg-config", "--cflags", "--libs", "provec", **search))
    succeed(*compiler.split(), "-Wall", "-Wextra", "-Wpedantic", "-Werror", "main.c", *flags)
    assert succeed("./a.out", LD_LIBRARY_PATH=f"{prefix}/lib") == VERDICTS


def test_a_program_links_through_cmake_against_a_moved_tree(tmp_path):
    make("install", "PREFIX=/opt/provec", f"DESTDIR={tmp_path}")
    Path("CMakeLists.txt").write_text(CMAKE_PROJECT + examples("install.md", "cmake"))
    succeed("cmake", "-B", "out", f"-DCMAKE_PREFIX_PATH={tmp_path}/opt/provec")
    succeed("cmake", "--build", "out")
    for program in ("out/app", "out/static"):
        assert succeed(program) == VERDICTS
        assert ("libprovec.so.0" in succeed("readelf", "-d", program)) == (program == "out/app")
