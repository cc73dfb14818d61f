"""The cores and the memory that the proofs may use, in a container too."""

import os
from pathlib import Path

from . import ProofError

MIB_PER_JOB = 3072
MOST_JOBS = 4
# A container's own limit, under version 2 and version 1 of Linux's control groups.
LIMITS = [Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes")]


def memory_mib() -> int:
    physical = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    limits = (path.read_text().strip() for path in LIMITS if path.exists())
    return min([physical, *(int(limit) for limit in limits if limit != "max")]) >> 20


def default_jobs() -> int:
    return max(1, min(MOST_JOBS, os.cpu_count() or 1, memory_mib() // MIB_PER_JOB))


def check_memory(peaks: dict[str, int]) -> None:
    """`peaks` has the MiB that each job took when it was last proved."""
    memory = memory_mib()
    if peaks and max(peaks.values()) > memory:
        job = max(peaks, key=peaks.__getitem__)
        raise ProofError(
            f"the job {job} needs {peaks[job]} MiB of memory, and there are {memory} here. "
            "Allow more, or pick smaller jobs with ONLY=."
        )
