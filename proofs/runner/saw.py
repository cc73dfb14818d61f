"""Runs SAW under a memory cap and a time limit."""

import os
import signal
import subprocess
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from . import ROOT, ProofError
from .jobs import CRYPTOL_PATH
from .tools import Tools

SETTINGS = {
    "LANG": "C.UTF-8",
    # SAW starts Z3 thousands of times; huge pages halve the cost of each start.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=33554432"
    ":glibc.malloc.mmap_threshold=33554432",
    "SBV_CVC5_OPTIONS": "--lang smt --incremental --solve-bv-as-int=sum",
}


@dataclass(frozen=True)
class Run:
    log: Path
    succeeded: bool
    timed_out: bool
    cpu_seconds: int  # of SAW and its solvers
    peak_mib: int  # of the largest of those processes

    def failure(self) -> str:
        lines = self.log.read_text().splitlines()[-30:]
        tail = "".join(f"\n{line[:200]}" for line in lines)
        what = "timed out" if self.timed_out else "failed"
        return f"SAW {what}; see {self.log}, which ends:{tail}"


class Saw:
    def __init__(self, tools: Tools, gib: int, minutes: int) -> None:
        """`gib` caps the address space of SAW, and of each solver that it starts."""
        self.tools, self.gib, self.minutes = tools, gib, minutes
        self.running: set[int] = set()
        self.stopped = False

    def run(
        self,
        arguments: Sequence[str | Path],
        module: Path,
        log: Path,
        on_line: Callable[[str], None] = lambda _: None,
        tree: Path = ROOT,
        solvers: Path | None = None,
    ) -> Run:
        """`tree` holds the folders spec and proofs. The folder `solvers` leads the PATH."""
        if self.stopped:
            raise ProofError("SAW was not started")
        particular = {
            # Told of a limit, GHC compacts a large heap in place, where copying would triple it.
            "GHCRTS": f"-A32m -c10 -M{self.gib * 768}m",
            "PATH": f"{solvers}{os.pathsep}{self.tools.path}" if solvers else self.tools.path,
            "CRYPTOLPATH": os.pathsep.join(str(tree / p.relative_to(ROOT)) for p in CRYPTOL_PATH),
            "SAW_IMPORT_PATH": f"{tree}/proofs",
            "PROVEC_BITCODE": str(module),
        }
        capped = ["sh", "-c", f'ulimit -v {self.gib << 20} && exec "$@"', "sh"]
        saw = subprocess.Popen(
            [*capped, self.tools.saw, *arguments],
            env=SETTINGS | particular,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        assert saw.stdout is not None
        self.running.add(saw.pid)
        timer = threading.Timer(60 * self.minutes, _end, [saw.pid])
        timer.start()
        try:
            with saw.stdout, log.open("w", buffering=1) as file:
                for line in saw.stdout:
                    file.write(line)
                    on_line(line.rstrip())
        except BaseException:
            _end(saw.pid)
            raise
        finally:
            timed_out = timer.finished.is_set()
            timer.cancel()
            self.running.remove(saw.pid)
        _, saw.returncode, usage = os.wait4(saw.pid, 0)
        seconds = round(usage.ru_utime + usage.ru_stime)
        return Run(log, saw.returncode == 0, timed_out, seconds, usage.ru_maxrss >> 10)

    def stop(self) -> None:
        """Ends every SAW that was started here, with its solvers, and starts no more."""
        self.stopped = True
        for group in list(self.running):
            _end(group)


def _end(group: int) -> None:
    with suppress(ProcessLookupError):
        os.killpg(group, signal.SIGKILL)
