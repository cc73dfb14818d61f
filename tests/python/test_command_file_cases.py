"""Keys, signatures and ciphertexts as people have them. cases.json has the outcome of each."""

import json
import re
from pathlib import Path

import pytest

from support.command import INPUT, REJECTED, shell

FOLDER = Path(__file__).with_name("file_cases")
CASES = json.loads((FOLDER / "cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_a_file_is_read_or_refused_for_its_true_cause(case, monkeypatch):
    monkeypatch.chdir(FOLDER / case["kind"])
    if "refusal" in case:
        code = REJECTED if case["args"].startswith(("verify", "decrypt")) else INPUT
        written, errors = shell(f"provec {case['args']}", code)
        assert written == b""
        assert re.search(case["refusal"], errors, re.IGNORECASE)
    else:
        written, _ = shell(f"provec {case['args']}")
        assert written.decode().strip() == case.get("stdout", "the signature is valid")


@pytest.mark.parametrize("filters", ["default", "error", "ignore"])
def test_a_certificate_gets_one_line_that_says_it_is_not_validated(filters, monkeypatch):
    monkeypatch.chdir(FOLDER / "certificate")
    _, errors = shell(f"PYTHONWARNINGS={filters} provec pubkey key")
    assert re.fullmatch(r"provec: warning: key: .*not.* validat.*\n", errors)
