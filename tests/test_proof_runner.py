"""The guards around the proofs. None of these tests needs SAW."""

import hashlib
import shutil
import subprocess
import sys
import tarfile

import pytest

from runner import ProofError, tools
from runner.faults import FAULTS
from runner.jobs import all_jobs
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
    "name", ["impl/core/vec.h", "spec/Field.cry", "proofs/lib/Words.cry", "proofs/lib/words.saw"]
)
def test_a_stale_receipt_names_the_changed_file(tree, name):
    with (tree / name).open("a") as file:
        file.write("\n")
    assert name in failure(tree, "--check-receipt")


def test_a_removed_job_makes_the_receipt_stale(tree):
    (tree / "proofs/x25519/verify-x25519.saw").unlink()
    assert "verify-x25519.saw" in failure(tree, "--check-receipt")


def test_a_missing_saw_fails_with_advice_and_writes_no_receipt(tree):
    (tree / "proofs/receipt.json").unlink()
    assert "make prove SAW=" in failure(tree, "--saw", tree / "absent")
    assert not (tree / "proofs/receipt.json").exists()


def test_every_proof_file_belongs_to_a_job():
    files = {path for pattern in ("*/*.saw", "*/*.cry") for path in ROOT.glob(f"proofs/{pattern}")}
    assert files <= {path for job in all_jobs() for path in job.files()}


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.name)
def test_each_fault_fits_a_file_that_its_job_reads(fault):
    (job,) = (job for job in all_jobs() if job.name == fault.job)
    assert ROOT / fault.file in job.files()
    assert (ROOT / fault.file).read_text().count(fault.right) == 1


def test_a_download_is_unpacked_only_if_its_hash_matches(tmp_path, monkeypatch, capsys):
    archive = tmp_path / "saw-1.5.1-any-with-solvers.tar.gz"
    with tarfile.open(archive, "w:gz") as contents:
        contents.add(ROOT / "LICENSE", "release/doc/LICENSE")
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    machine = (tools.platform.system(), tools.platform.machine())
    monkeypatch.setattr(tools, "RELEASES", tmp_path.as_uri())
    monkeypatch.setattr(tools, "RELEASE_BY_MACHINE", {machine: "any"})

    with pytest.raises(ProofError, match="SHA-256"):
        tools._download(tmp_path / "saw", "0" * 64)
    assert not (tmp_path / "saw").exists()
    assert digest in capsys.readouterr().out

    tools._download(tmp_path / "saw", digest.upper())
    assert (tmp_path / "saw/doc/LICENSE").is_file()
