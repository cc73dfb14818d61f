"""What the spec computes: live where Cryptol is installed, and otherwise from recorded vectors.

PROVEC_SPEC overrides that choice: "live", "recorded", or "record" to evaluate and save.
"""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterable
from functools import cache
from typing import Any

from support import cryptol
from support.build import ROOT

RECORDS = ROOT / "tests/spec_vectors"
MODE = os.environ.get("PROVEC_SPEC") or ("live" if shutil.which("cryptol") else "recorded")
ADVICE = "run `make spec-vectors` on a machine with Cryptol"


def source_hashes(module: str) -> dict[str, str]:
    """The SHA-256 of a module's file and of every file of the spec that it draws on."""
    hashes: dict[str, str] = {}
    pending = module.split()
    while pending:
        path = pending.pop().replace("::", "/") + ".cry"
        for name in {f"{folder}/{path}" for folder in cryptol.FOLDERS} - hashes.keys():
            if not (ROOT / name).exists():
                continue
            source = (ROOT / name).read_text(encoding="utf-8")
            hashes[name] = hashlib.sha256(source.encode()).hexdigest()
            # Any qualified or capitalised name may be a module: imports are not the only use.
            code = re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", source)
            pending += re.findall(r"\w+(?:::\w+)+|[A-Z]\w*", code)
    return dict(sorted(hashes.items()))


def changed_sources(record: dict[str, Any]) -> list[str]:
    """The files of the spec that differ from those that made a record."""
    differences = source_hashes(record["module"]).items() ^ record["sources"].items()
    return sorted({name for name, _ in differences})


def spec(module: str, function: str, cases: Iterable[tuple[Any, ...]]) -> list[Any]:
    """Apply a Cryptol expression to each tuple of arguments, in the scope of a module.

    The cases must be the same on every run, so draw them from inputs.samples.
    """
    arguments = tuple(" ".join(map(cryptol.literal, case)) for case in cases)
    return [cryptol.parse(text) for text in _results(module, " ".join(function.split()), arguments)]


@cache
def _results(module: str, function: str, arguments: tuple[str, ...]) -> list[str]:
    question = hashlib.sha256(json.dumps([function, arguments]).encode()).hexdigest()
    path = RECORDS / f"{module.split()[0].replace('::', '.')}-{question[:12]}.json"
    if MODE == "recorded":
        assert path.exists(), f"no recorded vectors for {function} in {module}: {ADVICE}"
        record = json.loads(path.read_text())
        changed = changed_sources(record)
        assert not changed, f"{', '.join(changed)} changed after {path.name} was made: {ADVICE}"
        return [result for _, result in record["cases"]]

    results = cryptol.evaluate(module, [f"({function}) {case}" for case in arguments])
    if MODE == "record":
        record = {
            "module": module,
            "function": function,
            "sources": source_hashes(module),
            "cases": list(zip(arguments, results, strict=True)),
        }
        RECORDS.mkdir(exist_ok=True)
        path.write_text(json.dumps(record, indent=1) + "\n")
    return results
