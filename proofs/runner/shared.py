"""Checks the theorems that lib/shared.saw carries from one job to another."""

import re
from collections.abc import Collection, Mapping
from graphlib import CycleError, TopologicalSorter

from . import ROOT, ProofError
from .jobs import Job

ANNOUNCED = re.compile(r"^(?:\[[^]]*\] )?(Offers|Takes): (.*) \| (.*)$", re.M)
# Only the first script may build a shared statement or announce one, and only the others state one.
MACHINERY = (re.compile(r"\b(shared_key|announce|Offers|Takes)\b"), r"lib/shared\.saw")
STATEMENTS = (
    re.compile(r"\b(shared_contract|shared_lemma|mod_shared|kernel_of)\b"),
    r"lib/shared\.saw|.*\b(contracts|claims)\b.*",
)


def announced(log: str, verb: str) -> list[tuple[str, str]]:
    """The name and the key of each theorem that a job "Offers" or "Takes", in order."""
    return [(name, key) for said, name, key in ANNOUNCED.findall(log) if said == verb]


def refuse_forgeries(job: Job) -> None:
    for path in job.files():
        if path.suffix == ".saw":
            name, text = path.relative_to(ROOT / "proofs").as_posix(), path.read_text()
            for words, allowed in (MACHINERY, STATEMENTS):
                match = words.search(re.sub(r"//.*", "", text))
                if match and not re.fullmatch(allowed, name):
                    raise ProofError(f"proofs/{name} may not use {match[1]}")


def unmet(offers: Mapping[str, Collection[str]], takes: Mapping[str, Collection[str]]) -> list[str]:
    """The keys that are taken and not offered. Both are by job. Fails on a circle of jobs."""
    givers = {key: job for job, keys in offers.items() for key in keys}
    needs = {job: {givers[key] for key in keys if key in givers} for job, keys in takes.items()}
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        raise ProofError(f"these jobs rest on each other: {', '.join(error.args[1])}") from None
    return sorted({key for keys in takes.values() for key in keys} - givers.keys())
