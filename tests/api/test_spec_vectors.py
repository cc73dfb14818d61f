"""The recorded vectors of the spec, and the reading of Cryptol's values."""

import json

import pytest

from support import cryptol
from support.spec import ADVICE, RECORDS, changed_sources, source_hashes


def test_the_recorded_vectors_are_current():
    records = [json.loads(path.read_text()) for path in RECORDS.glob("*.json")]
    assert records
    changed = sorted({name for record in records for name in changed_sources(record)})
    assert not changed, f"{', '.join(changed)} changed: {ADVICE}"


def test_a_record_depends_on_modules_that_are_imported_indirectly():
    module, ladder = "Montgomery::X25519", "spec/standards/Montgomery/Ladder.cry"
    record = {"module": module, "sources": source_hashes(module) | {ladder: "0" * 64}}
    assert changed_sources(record) == [ladder]
    assert ladder in source_hashes(module)
    assert "spec/api/Replies.cry" in source_hashes("api::Keys")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("[0x0a, -3, 0b1]", [10, -3, 1]),
        ("([], True)", ([], True)),
        ("{isInfinity = False, x = 7}", {"isInfinity": False, "x": 7}),
        ("[Some (1, 2), None]", [("Some", (1, 2)), ("None",)]),
    ],
)
def test_reading_values(text, value):
    assert cryptol.parse(text) == value
