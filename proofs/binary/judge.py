"""Has SAW decide one theorem."""

import fcntl
import hashlib
import json
import os
import re
import shutil
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from threading import Thread

from runner.saw import Saw

from . import RefusalError, samples
from .core import Node, beside, literal
from .doubt import is_refuted
from .source import Sources
from .sweep import Sweep
from .theorem import HERE, Theorem

WRITTEN, PROVED = "The C is written out.", "The machine code is the C: "
# How long the search doubts each rule: at first, and again if SAW found one to be false.
DOUBT_SECONDS = (0.12, 4)


@dataclass(frozen=True)
class Judgement:
    problem: str  # none if it is proved
    fits: bool = False  # whether SAW ran the C within the machine code's memory
    rules: int = 0
    cpu_seconds: int = 0


def judge(theorem: Theorem, sources: Sources, saw: Saw, folders: Path) -> Judgement:
    """A theorem that was proved before, in the same words and with the same tools, stands."""
    module, script = sources.module(theorem.members()), theorem.script()
    words = [
        module.name,
        script,
        theorem.declarations(),
        theorem.goal({}),
        (HERE / "judge.saw").read_text(),
    ]
    key = hashlib.sha256(repr([words, saw.tools.versions]).encode()).hexdigest()
    function = theorem.lifted.function
    folder = folders / f"{function.member}-{function.name}-{key[:16]}"
    folders.mkdir(exist_ok=True)
    with folder.with_name(f"{folder.name}.lock").open(
        "w"
    ) as lock:  # two shapes can give one theorem
        fcntl.flock(lock, fcntl.LOCK_EX)
        return _judge_in(folder, theorem, module, saw)


def _judge_in(folder: Path, theorem: Theorem, module: Path, saw: Saw) -> Judgement:
    stored = folder / "judgement.json"
    if stored.exists() and not (known := Judgement(**json.loads(stored.read_text()))).problem:
        return known
    for doubt_seconds in DOUBT_SECONDS:
        _prepare(folder, theorem)
        judgement = _ask(theorem, module, saw, folder, doubt_seconds)
        (folder / "rule-count").unlink()
        if not judgement.problem.startswith("SAW failed on rule"):
            break
    stored.write_text(json.dumps(asdict(judgement)))
    return judgement


def _prepare(folder: Path, theorem: Theorem) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / "Lifted.sawcore").write_text(theorem.declarations())
    (folder / "theorem.saw").write_text(
        f"let folder = {json.dumps(str(folder), ensure_ascii=False)};\n{theorem.script()}"
    )
    os.mkfifo(folder / "rule-count")


def _ask(theorem: Theorem, module: Path, saw: Saw, folder: Path, doubt_seconds: float) -> Judgement:
    doubt = partial(is_refuted, path=saw.tools.path, cpu_seconds=doubt_seconds)
    start, sweeps = time.process_time(), list[Sweep]()

    def answer(line: str) -> None:
        if line.endswith(WRITTEN):
            sweeps.append(_write_rules(theorem, folder, doubt))
            if not sweeps[0].is_enough:
                raise RefusalError("no rules were found that lead to its C")
            # Writing to the pipe waits for SAW, which may have run out of time meanwhile.
            write, count = (folder / "rule-count").write_text, str(len(sweeps[0].rules))
            Thread(target=write, args=[count], daemon=True).start()

    try:
        run = saw.run([folder / "theorem.saw"], module, folder / "saw.log", answer)
    except RefusalError as error:
        return Judgement(str(error), fits=True)
    log, seconds = run.log.read_text(), run.cpu_seconds + round(time.process_time() - start)
    if run.succeeded and PROVED + theorem.lifted.function.name in log:
        return Judgement("", True, len(sweeps[0].rules), seconds)
    steps = re.findall(r"^(?:\S+ )?(Rule \d+|The rules hold)\.?$", log, re.M)
    step = (
        "its C"
        if not sweeps
        else "the whole"
        if steps[-1:] == ["The rules hold"]
        else "".join(steps[-1:]).lower() or "products"
    )
    return Judgement(
        f"SAW {'ran out of time' if run.timed_out else 'failed'} on {step}",
        bool(sweeps),
        0,
        seconds,
    )


def _write_rules(theorem: Theorem, folder: Path, doubt: Callable[[Node], bool]) -> Sweep:
    widths = {
        f"Lifted.{c.name}_{n}": output.width
        for c in theorem.callees.values()
        for n, output in enumerate(c.outputs)
    }
    parts = samples.read((folder / "c.core").read_text(), theorem.parameters(), widths)
    theirs = [beside(literal(0, 7), item) if item.width == 1 else item for item in parts]
    sweep = Sweep([theorem.outputs[number] for number in theorem.order()], theirs, doubt)
    for number, (text, multiplies) in enumerate(sweep.texts(), 1):
        (folder / f"rule-{number}.core").write_text(text)
        if multiplies:
            (folder / f"product-{number}").touch()
    (folder / "goal.core").write_text(theorem.goal(sweep.marks))
    return sweep
