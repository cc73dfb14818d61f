"""The faults that `make mutants` plants, and the record of what became of them."""

import hashlib
import json
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

import tomllib

from . import ROOT, ProofError
from .jobs import PROOFS, Job, hashes

RESULTS = PROOFS / "mutants.json"
CAUGHT, MISSED = "caught", "missed"


class Verdict(TypedDict):
    result: str  # CAUGHT, MISSED, or why it is neither
    evidence: str
    stamp: str


@dataclass(frozen=True)
class Fault:
    """One table of a file in proofs/faults."""

    name: str
    area: str
    file: str
    right: str  # occurs exactly once in the file
    wrong: str
    job: str
    function: str  # whose proof runs the line
    tests: str  # pytest's arguments
    paper: str = ""  # the place in a paper that has this error
    equivalent: str = ""  # why no input tells it from the right code
    hint: dict[str, str] = field(default_factory=dict, hash=False)  # values that show the fault
    plain: bool | list[str] = field(default=False, hash=False)  # no lemma; just these are opaque

    def check(self, jobs: dict[str, Job]) -> None:
        if self.job not in jobs or ROOT / self.file not in jobs[self.job].files():
            raise ProofError(f"{self.name}: no job called {self.job} reads {self.file}")
        if (ROOT / self.file).read_text().count(self.right) != 1:
            raise ProofError(f"{self.name}: `{self.right}` must occur once in {self.file}")
        if not self.test_files():
            raise ProofError(f"{self.name}: `{self.tests}` names no test file")

    def test_files(self) -> set[Path]:
        paths = (ROOT / word.partition("::")[0] for word in shlex.split(self.tests))
        return set(filter(Path.is_file, paths))

    def stamps(self, job: Job) -> dict[str, str]:
        """For each kind of verdict, a hash of what it depends on."""
        change = [self.file, self.right, self.wrong]
        code = {path for path in job.files() if path.is_relative_to(ROOT / "impl")}
        inputs = {
            "proof": [change, self.function, self.hint, self.plain, hashes(job.files())],
            "tests": [change, self.tests, hashes(code | self.test_files())],
        }
        return {k: hashlib.sha256(json.dumps(v).encode()).hexdigest() for k, v in inputs.items()}

    @contextmanager
    def planted(self, tree: Path) -> Iterator[None]:
        """`tree` is a copy of the project."""
        text = (ROOT / self.file).read_text()
        (tree / self.file).write_text(text.replace(self.right, self.wrong))
        try:
            yield
        finally:
            (tree / self.file).write_text(text)


def all_faults() -> list[Fault]:
    faults = [
        Fault(name, path.stem, **table)
        for path in sorted(PROOFS.glob("faults/*.toml"))
        for name, table in tomllib.loads(path.read_text()).items()
    ]
    names = [fault.name for fault in faults]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ProofError(f"two faults are called {twice[0]}")
    return faults


def current_verdicts(
    path: Path, faults: list[Fault], jobs: dict[str, Job]
) -> dict[str, dict[str, Verdict]]:
    """The verdicts in a file of results, by fault and kind, without those that are stale."""
    recorded = json.loads(path.read_text()) if path.exists() else {}
    current = {}
    for fault in faults:
        stamps, verdicts = fault.stamps(jobs[fault.job]), recorded.get(fault.name, {})
        current[fault.name] = {k: v for k, v in verdicts.items() if v["stamp"] == stamps[k]}
    return current
