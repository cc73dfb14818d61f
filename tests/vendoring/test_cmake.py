"""CMake projects that build provec themselves, as docs/vendoring.md shows."""

import os
import shutil
from pathlib import Path

import pytest

from support.build import ROOT
from support.docs import examples
from support.process import succeed
from vendoring.archives import digests

pytestmark = [pytest.mark.unsanitized, pytest.mark.needs("cmake", "git")]

START = "cmake_minimum_required(VERSION 3.16)\nproject(user C)\n"
# Each would break the build, or change an object, if it had its way.
CONTRARY = """
set(CMAKE_C_STANDARD 90)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
set(BUILD_SHARED_LIBS ON)
string(APPEND CMAKE_C_FLAGS " -ffast-math -Werror -Wdeclaration-after-statement")
add_compile_options(-O2 -O0 -flto -fno-stack-clash-protection -fjump-tables)
include_directories(headers)
"""


def build(lists, *options):
    Path("CMakeLists.txt").write_text(START + lists)
    succeed("cmake", "-B", "out", *options)
    succeed("cmake", "--build", "out", "--parallel", os.cpu_count())
    assert succeed("out/app") == "success\n"
    [library] = Path("out").rglob("libprovec.a")
    return library


def test_fetch_content_gives_the_objects_of_make(repository, made_library):
    lists = examples("vendoring.md", "cmake", "FetchContent")
    library = build(lists.replace("/path/to/provec", str(repository)), "-DCMAKE_BUILD_TYPE=Release")
    assert digests(library) == digests(made_library)


def test_a_subdirectory_gives_them_too_whatever_the_parent_asks_for(made_library):
    for name in ("bindings/c", "impl"):
        shutil.copytree(ROOT / name, f"third_party/provec/{name}")
    shutil.copy(ROOT / "CMakeLists.txt", "third_party/provec")
    Path("headers/base").mkdir(parents=True)
    Path("headers/base/secret.h").write_text("#error this header is the parent's\n")

    lists = CONTRARY + examples("vendoring.md", "cmake", "add_subdirectory")
    lists += "set_target_properties(app PROPERTIES C_STANDARD 99)\n"
    library = build(lists, "-DCMAKE_BUILD_TYPE=MinSizeRel")
    assert digests(library) == digests(made_library)
