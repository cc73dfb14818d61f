"""Replays files of test vectors through the library, on every tier and kernel that runs here."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from replay import schema, wycheproof
from replay.batches import Batches
from replay.cases import Case, check_fields
from replay.operations import OPERATIONS, failure, kernel_operation
from support.library import kernels, kernels_here, library, tiers, using_kernels

USAGE = 'Name the files or folders to replay: make vectors FILES="a.json folder"'


def read(path: Path) -> list[Case]:
    """The cases of a file in either schema."""
    document = json.loads(path.read_bytes())
    check_fields(document, (), ("schema", "cases", "testGroups"))
    return list((wycheproof if "testGroups" in document else schema).read(document))


def failures(cases: list[Case]) -> Iterator[tuple[Case, str]]:
    """Each failure on the current tier: of single calls with any kernel, and then of batches."""
    batches = Batches()
    others = {operation: kernels_here(operation)[:-1] for operation in kernels()}
    for case in cases:
        if reason := failure(case, batches):
            yield case, reason
        if operation := kernel_operation(case):
            for kernel in others[operation]:
                with using_kernels({operation: kernel}):
                    reason = failure(case, Batches())
                if reason:
                    yield case, f"with {kernel}, {reason}"
    yield from batches.failures()


def outcomes(path: Path, cases: list[Case]) -> Counter[str]:
    """A case passes if it does on every tier. Prints the reason for any other outcome."""
    known, malformed = [], 0
    for case in cases:
        if case.fault:
            print(f"FAIL {path}: {case.name}: {case.fault}")
            malformed += 1
        elif (case.op, case.curve) in OPERATIONS:
            known.append(case)
        else:
            print(f"SKIP {case.name}: provec has no {case.op} on {case.curve}")
    failed = set()
    for tier in tiers():
        library().tier_set(tier.encode())
        for case, reason in failures(known):
            print(f"FAIL {case.name} on {tier}: {reason}")
            failed.add(id(case))
    passed, skipped = len(known) - len(failed), len(cases) - len(known) - malformed
    return Counter(passed=passed, failed=len(failed) + malformed, skipped=skipped)


def replay(path: Path) -> Counter[str]:
    """The outcomes of a file's cases. A file that cannot be read counts as one failure."""
    try:
        cases = read(path)
    except (OSError, AttributeError, KeyError, TypeError, ValueError) as error:
        print(f"FAIL {path} is not a file of vectors: {type(error).__name__}: {error}")
        return Counter(failed=1)
    return outcomes(path, cases)


def summary(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[word]} {word}" for word in ("passed", "failed", "skipped"))


def main(arguments: list[str]) -> int:
    if not arguments:
        print(USAGE, file=sys.stderr)
        return 2
    print(f"tiers: {', '.join(tiers())}")
    total: Counter[str] = Counter()
    for argument in map(Path, arguments):
        for path in sorted(argument.rglob("*.json")) or [argument]:
            counts = replay(path)
            print(f"{path}: {summary(counts)}", flush=True)
            total += counts
    print(summary(total))
    return 1 if total["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
