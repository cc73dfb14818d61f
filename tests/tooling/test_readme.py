"""The README's C example, and its claims of proof."""

import json
import re

import pytest

from support.build import BUILD, ROOT
from support.docs import examples
from support.process import succeed


@pytest.mark.unsanitized
def test_the_example_links_in_place_and_agrees(tmp_path):
    source, program = tmp_path / "agree.c", tmp_path / "agree"
    source.write_text(examples("../README.md", "c"))
    succeed("cc", f"-I{ROOT}/impl", source, BUILD / "libprovec.a", "-o", program)
    assert succeed(program) == "success\n"


def expanded(name):
    braces = re.search(r"\{(.*?)\}", name)
    if not braces:
        return [name]
    choices = braces[1].split(",")
    return [each for choice in choices for each in expanded(name.replace(braces[0], choice, 1))]


def test_each_row_of_what_is_proved_names_theorems_of_the_receipt():
    receipt = json.loads((ROOT / "proofs/receipt.json").read_text())
    proved = {name for names in receipt["theorems"].values() for name in names}
    section = (ROOT / "README.md").read_text().split("## What is proved")[1].split("\n## ")[0]
    rows = re.findall(r"^\|.*\|(.*)\|$", section, re.MULTILINE)[2:]
    assert rows
    for row in rows:
        claimed = {each for name in re.findall("`(.*?)`", row) for each in expanded(name)}
        assert claimed
        assert claimed - proved == set()


def test_the_soundness_page_lists_each_assumption():
    assumptions = json.loads((ROOT / "proofs/receipt.json").read_text())["assumptions"]
    listed = re.findall(r"^\| `(.*?)` \|", (ROOT / "docs/soundness.md").read_text(), re.MULTILINE)
    assert set(assumptions) - {each for name in listed for each in expanded(name)} == set()
