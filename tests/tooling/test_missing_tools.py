"""A test that lacks an outside program is a listed skip, or in CI a failure."""

import os
import subprocess
import sys

import pytest

from support.build import ROOT

pytestmark = pytest.mark.unsanitized

SUITE = """
import subprocess, pytest

@pytest.fixture(scope="module")
def repository():
    subprocess.run(["git", "--version"])

def test_in_a_fixture(repository): ...
def test_in_the_test(): subprocess.run(["cmake", "--version"])
@pytest.mark.needs("saw")
def test_marked(): ...
def test_any_other_file(): open("absent")
"""


@pytest.mark.parametrize(
    ("required", "summary"), [("", "1 failed, 3 skipped in"), ("1", "2 failed, 2 errors in")]
)
def test_each_missing_program_is_named(tmp_path, required, summary):
    (tmp_path / "test_suite.py").write_text(SUITE)
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "tests/pytest.ini", "test_suite.py"]
    environment = os.environ | {"PATH": str(tmp_path), "PROVEC_REQUIRE_TOOLS": required}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert summary in done.stdout
    for program in ("git", "cmake", "saw"):
        assert f"needs {program}, which is not on PATH" in done.stdout


def test_a_python_with_no_way_to_pip_gets_one_line(tmp_path):
    (tmp_path / "ensurepip.py").write_text("raise ImportError")
    command = [ROOT / "tests/make-venv", sys.executable, tmp_path / "venv"]
    environment = {"PATH": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert line.endswith("Install python3-venv.")
