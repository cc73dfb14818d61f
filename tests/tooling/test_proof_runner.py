"""The guards around the proofs. None of these tests needs SAW."""

import shutil
import subprocess
import sys

import pytest

from runner.faults import all_faults
from runner.jobs import all_jobs
from runner.refute import verdicts_in
from support.build import ROOT


@pytest.fixture
def tree(tmp_path):
    for folder in ("impl", "proofs", "spec"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    return tmp_path


def failure(tree, *arguments):
    command = [sys.executable, tree / "proofs/prove.py", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    return done.stderr


@pytest.mark.parametrize(
    "name", ["impl/base/vec.h", "spec/standards/Field.cry", "proofs/lib/Words.cry", "proofs/lib/words.saw"]
)
def test_a_stale_receipt_names_the_changed_file(tree, name):
    with (tree / name).open("a") as file:
        file.write("\n")
    assert name in failure(tree, "--check-receipt")


def test_other_flags_make_the_receipt_stale(tree):
    script = tree / "proofs/runner/bitcode.py"
    script.write_text(script.read_text().replace('"-O0"', '"-O1"'))
    assert "the compiler's flags" in failure(tree, "--check-receipt")


def test_no_jobs_at_once_is_refused(tree):
    assert "at least 1" in failure(tree, "--jobs", "0")


def test_a_removed_job_makes_the_receipt_stale(tree):
    (tree / "proofs/jobs/x25519.saw").unlink()
    assert "verify-x25519.saw" in failure(tree, "--check-receipt")


def test_a_missing_saw_fails_with_advice_and_writes_no_receipt(tree):
    (tree / "proofs/receipt.json").unlink()
    assert "make prove SAW=" in failure(tree, "--saw", tree / "absent")
    assert not (tree / "proofs/receipt.json").exists()


def test_every_proof_file_belongs_to_a_job():
    files = {path for pattern in ("*/*.saw", "*/*.cry") for path in ROOT.glob(f"proofs/{pattern}")}
    files -= set(ROOT.glob("proofs/runner/*"))
    assert files <= {path for job in all_jobs() for path in job.files()}


def test_each_fault_fits_a_file_that_its_job_reads():
    jobs = {job.name: job for job in all_jobs()}
    for fault in all_faults():
        fault.check(jobs)


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        ("--Counterexample--\nSurvived: false\nControl: true\n", "caught"),
        ("--Counterexample--\nSurvived: false\nControl: false\n", "undecided"),
        (
            "Subgoal failed: f\nProver returned Unknown\nSurvived: false\nControl: true\n",
            "undecided",
        ),
        ("error when loading through pointer\nSurvived: false\nControl: true\n", "caught"),
        ("Simulating f...\n", "undecided"),
    ],
)
def test_a_catch_takes_a_counterexample_and_a_control(ending, result):
    assert verdicts_in(f"Fault: one\n{ending}", finished=False)["one"][0] == result
