"""Replays files of test vectors through the library, on every tier that this CPU has."""

import sys
from collections import Counter
from pathlib import Path

from replay.cases import Case, read
from replay.operations import OPERATIONS, failure
from support.library import library, tiers

USAGE = 'Name the files or folders to replay: make vectors FILES="a.json folder"'


def outcome(case: Case) -> str:
    """A case passes if it does on every tier. Prints the reason for any other outcome."""
    if (case.op, case.curve) not in OPERATIONS:
        print(f"SKIP {case.name}: provec has no {case.op} on {case.curve}")
        return "skipped"
    result = "passed"
    for tier in tiers():
        library().tier_set(tier.encode())
        if reason := failure(case):
            print(f"FAIL {case.name} on {tier}: {reason}")
            result = "failed"
    return result


def replay(path: Path) -> Counter[str]:
    """The outcomes of a file's cases. A file that cannot be read counts as one failure."""
    try:
        cases = read(path)
    except (OSError, AttributeError, KeyError, TypeError, ValueError) as error:
        print(f"FAIL {path} is not a file of vectors: {type(error).__name__}: {error}")
        return Counter(failed=1)
    return Counter(map(outcome, cases))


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
