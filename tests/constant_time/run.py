"""Usage: run.py valgrind|msan FOLDER. Checks one build, and that its checks can fail."""

import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
NO_SUCH_TIER_HERE = 77

# Public calls that are given no secret.
WITHOUT_SECRETS = re.compile(
    r"strerror|tier_\w+|operation_name|kernel_\w+|signature_\w+_der|sm2_convert"
    r"|\w+_(check_public_key|decode_point|digest_init|public_init|prepared_init|vartime)"
)

# Instructions of x86-64 and aarch64, and the compilers' routines for wider numbers.
DIVISION = re.compile(r"\t(?:[isufv]?div\w*)\s|\b__u?(?:div|mod|divmod)[dt]i[34]\b")


@dataclass(frozen=True)
class Checker:
    command: list[str]
    tiers: list[str]
    finding: str  # its first group is the function


CHECKERS = {
    "valgrind": Checker(
        ["valgrind", "--quiet", "--error-exitcode=1"],
        ["portable", "avx2"],
        r"uninitialised value.*\n==\d+== +at \w+: (\w+)",
    ),
    "msan": Checker([], ["avx512", "ifma"], r"use-of-uninitialized-value\n +#0 \w+ in (\w+)"),
}


def missing_calls() -> Iterator[str]:
    header = (HERE.parents[1] / "impl/provec.h").read_text()
    made = re.findall(r"(?:CALL\(|provec_)(\w+)", (HERE / "calls.c").read_text())
    for name in re.findall(r"(?m)^\w[\w *]*\bprovec_(\w+)\(", header):
        if name not in made and not WITHOUT_SECRETS.fullmatch(name):
            yield f"calls.c does not call provec_{name}"


def dividing_functions(binary: Path) -> set[str]:
    command = ["objdump", "--disassemble", "--reloc", "--no-show-raw-insn", str(binary)]
    listing = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    _, *parts = re.split(r"(?m)^\w+ <(.+)>:$", listing)
    return {
        name for name, code in zip(parts[::2], parts[1::2], strict=True) if DIVISION.search(code)
    }


def divisions(folder: Path) -> Iterator[str]:
    for name in sorted(dividing_functions(folder / "libprovec.a")):
        yield f"{name} divides"
    if "planted_division" not in dividing_functions(folder / "secret_flow"):
        yield "the planted division was missed"
    print(f"{folder}: scanned every tier for divisions, and for the planted one")


def leaks(checker: Checker, folder: Path, tier: str) -> Iterator[str]:
    def run(*arguments: str) -> subprocess.CompletedProcess[str]:
        command = [*checker.command, str(folder / "secret_flow"), tier, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    clean = run()
    if clean.returncode == NO_SUCH_TIER_HERE:
        print(f"{folder}: SKIPPED {tier}, which this CPU cannot run")
        return
    if clean.returncode != 0:
        yield f"on {tier}:\n{clean.stderr}"
    for kind in ("branch", "look-up"):
        planted = run(kind)
        expected = "planted_" + kind.replace("-", "_")
        if planted.returncode == 0 or expected not in re.findall(checker.finding, planted.stderr):
            yield f"on {tier}, the planted {kind} was missed:\n{planted.stderr}"
        else:
            print(f"{folder}: caught the planted {kind} on {tier}")
    print(f"{folder}: ran {tier} with {' '.join(sorted(clean.stdout.split()))}")


def main(tool: str, folder: Path) -> int:
    checker = CHECKERS[tool]
    problems = [*missing_calls(), *divisions(folder)]
    for tier in checker.tiers:
        problems += leaks(checker, folder, tier)
    for problem in problems:
        print(f"{folder}: FAILED: {problem}")
    if not problems:
        print(f"{folder}: no leak was found")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
