"""Runs the SAW proofs, or checks that the receipt of the last run is current."""

import argparse
import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from runner import ROOT, ProofError, receipt
from runner.jobs import Job, all_jobs
from runner.run import Limits, Outcome, Runner
from runner.tools import find_tools


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="run just these jobs, and write no receipt")
    parser.add_argument("--check-receipt", action="store_true", help="run nothing")
    parser.add_argument("--tools", action="store_true", help="just find or download the tools")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--saw", help="the SAW to use, in place of that on PATH")
    parser.add_argument("--saw-sha256", help="the hash that a download of SAW must have")
    parser.add_argument("--clang", default="clang-19")
    parser.add_argument("--jobs", type=int, default=min(4, os.cpu_count() or 1))
    parser.add_argument("--gib", type=int, default=8, help="memory cap for each process")
    parser.add_argument("--minutes", type=int, default=45, help="time limit for each job")
    return parser.parse_args()


def run_all(runner: Runner, jobs: list[Job], workers: int) -> dict[Job, Outcome]:
    """Stops at the first failure. The jobs that read most start first."""
    with ThreadPoolExecutor(workers) as pool:
        ordered = sorted(jobs, key=lambda job: -len(job.files()))
        futures = {job: pool.submit(runner.prove, job) for job in ordered}
        try:
            for done, future in enumerate(as_completed(futures.values()), 1):
                future.result()
                print(f"{done} of {len(jobs)} jobs done", flush=True)
        finally:
            runner.stop()
    return {job: futures[job].result() for job in jobs}


def main() -> None:
    arguments, jobs = parse_arguments(), all_jobs()
    if arguments.check_receipt:
        receipt.check(jobs)
        print("proofs/receipt.json is current")
        return
    names = [job.name for job in jobs]
    if unknown := set(arguments.only) - set(names):
        raise ProofError(f"no job is called {min(unknown)}; the jobs are {', '.join(names)}")

    start, build = time.monotonic(), arguments.build.resolve()
    tools = find_tools(arguments.saw, arguments.clang, build, arguments.saw_sha256)
    if arguments.tools:
        print("\n".join(f"{name}: {version}" for name, version in tools.versions.items()))
        return
    runner = Runner(tools, Limits(arguments.gib, arguments.minutes), build / "proofs")
    chosen = [job for job in jobs if job.name in (arguments.only or names)]
    outcomes = run_all(runner, chosen, arguments.jobs)
    count = sum(len(outcome["theorems"]) for outcome in outcomes.values())
    print(f"{count} theorems hold ({time.monotonic() - start:.0f} s)")
    if not arguments.only:
        receipt.write(outcomes, tools.versions)
        print("wrote proofs/receipt.json")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
    except ProofError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("interrupted")
