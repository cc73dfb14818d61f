"""Runs the tests of each fault's code on an unoptimised build that has the fault."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from . import ROOT, ProofError
from .faults import CAUGHT, MISSED, Fault

SECONDS = 300
# Added to the copy of conftest.py, since no one needs the smallest failing input.
NO_SHRINKING = """
settings.register_profile("mutants", settings(), phases=["explicit", "generate"])
settings.load_profile("mutants")
"""
STARTED = re.compile(r"^(\S*\.py::\S.*?) (?:FAILED|Fatal|$)", re.M)


def try_tests(faults: list[Fault], python: Path, tree: Path) -> Iterator[tuple[Fault, str, str]]:
    """Gives each fault with its result and the evidence. `python` has the tests' packages."""
    shutil.rmtree(tree, ignore_errors=True)
    for folder in ("impl", "bindings", "spec", "tests"):
        shutil.copytree(ROOT / folder, tree / folder)
    shutil.copy(ROOT / "Makefile", tree)
    with (tree / "tests/conftest.py").open("a") as conftest:
        conftest.write(NO_SHRINKING)

    results = {}
    for fault in sorted(faults, key=lambda fault: fault.file):
        with fault.planted(tree):
            results[fault] = _try(shlex.split(fault.tests), python, tree, fault.name)
        print(f"{fault.name}: tests run", flush=True)
    failed = {f"tests/{test}" for result, test in results.values() if result == CAUGHT}
    if failed and _try(sorted(failed), python, tree, "control")[0] != MISSED:
        raise ProofError(f"a test fails on the right code too; see {tree}/control.log")
    for fault, (result, evidence) in results.items():
        yield fault, result, evidence


def _try(tests: list[str], python: Path, tree: Path, name: str) -> tuple[str, str]:
    inherited = {k: v for k, v in os.environ.items() if k not in ("MAKEFLAGS", "MFLAGS", "BUILD")}
    settings = {"CFLAGS": "-O0 -w", "WIDE": "generic", "PROVEC_BUILD": "build/generic"}
    pytest = [str(python), "-m", "pytest", "-c", "tests/pytest.ini", "-xv", "--tb=no"]
    log = tree / f"{name}.log"

    def status(command: list[str]) -> int:
        with log.open("a") as file:
            return subprocess.call(
                command,
                cwd=tree,
                env=inherited | settings,
                stdout=file,
                stderr=file,
                timeout=SECONDS,
            )

    try:
        if status(["make", "-s", "build/generic/libprovec.so"]) != 0:
            return "invalid", "it does not compile"
        code = status([*pytest, "-m", "not spec", *tests])
    except subprocess.TimeoutExpired:
        return "undecided", "the tests ran out of time"
    text = log.read_text(errors="replace")
    if code == 0:
        return MISSED, "".join(re.findall(r"\d+ passed", text))
    failures = STARTED.findall(text)
    # A shim is built inside a test, and a crash ends pytest with a signal.
    if failures and (code == 1 or code < 0) and "CalledProcessError" not in text:
        return CAUGHT, failures[-1].removeprefix("tests/")
    return "invalid", f"pytest ended with status {code}"
