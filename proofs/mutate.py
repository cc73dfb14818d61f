"""Plants each fault in a copy of the tree, and requires that SAW then refutes a goal.

Arguments after `--` go to prove.py. A time-out or a compile error is not a catch.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

from runner import ROOT
from runner.faults import FAULTS, Fault


def refuted_function(fault: Fault, tree: Path, prove_flags: list[str]) -> str | None:
    """The function about which SAW found a counterexample, if it did."""
    shutil.rmtree(tree, ignore_errors=True)
    for folder in ("impl", "proofs", "spec"):
        shutil.copytree(ROOT / folder, tree / folder)
    source = tree / fault.file
    text = source.read_text()
    if text.count(fault.right) != 1:
        sys.exit(f"error: {fault.name}: `{fault.right}` must occur once in {fault.file}")
    source.write_text(text.replace(fault.right, fault.wrong))
    with (tree / "prove.log").open("w") as output:
        command = [sys.executable, str(tree / "proofs/prove.py"), *prove_flags, fault.job]
        subprocess.run(command, stdout=output, stderr=output, check=False)
    log = tree / "build/proofs" / fault.job / "saw.log"
    failure = re.search(r"Subgoal failed: (\w+)", log.read_text()) if log.exists() else None
    return failure[1] if failure else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--only", choices=[fault.name for fault in FAULTS])
    parser.add_argument("prove_flags", nargs="*")
    arguments = parser.parse_args()
    missed = 0
    for fault in FAULTS:
        if arguments.only in (None, fault.name):
            tree = arguments.build / "mutants" / fault.name
            function = refuted_function(fault, tree, arguments.prove_flags)
            verdict = f"refuted in {function}" if function else f"NOT CAUGHT; see {tree}/prove.log"
            print(f"{fault.name}: {verdict}", flush=True)
            missed += function is None
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
