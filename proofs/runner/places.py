"""Requires that the proof of each C function is found from its path."""

import re
from pathlib import Path, PurePosixPath

from . import ProofError
from .coverage import Library
from .jobs import Job
from .sources import Sources


def script_of(file: str) -> str:
    """impl/a/b.h and impl/a/b.more.h are proved in proofs/a/b.saw, or in proofs/a/b-more.saw."""
    path = PurePosixPath(file)
    return f"proofs/{path.parent.name}/{path.name.partition('.')[0]}"


def check(library: Library, folders: dict[Job, Path]) -> None:
    """`folders` hold what `make prove` stored for each job."""
    strays = set()
    for job, folder in folders.items():
        for name, places in Sources(job, folder / "witnesses/saw.log").stated.items():
            scripts = {re.sub(r"(-[^/]*)?\.saw$", "", file) for file, _ in places}
            symbols = (library.symbols.get((source, name)) for source in job.sources)
            files = {symbol.place[0] for symbol in symbols if symbol and symbol.place}
            if files and not scripts & set(map(script_of, files)):
                strays.add(f"{name} belongs in {script_of(min(files))}.saw")
    if strays:
        raise ProofError("some theorems are astray:" + "".join(f"\n  {s}" for s in sorted(strays)))
