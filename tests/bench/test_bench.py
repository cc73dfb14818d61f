"""The benchmark times only what agrees. Nothing here depends on a timing."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from bench.contenders import our_rows
from bench.measure import Disagreement, check, inputs
from bench.report import render


@pytest.fixture
def rows():
    return {row.op: row for row in our_rows(["portable"]) if row.is_default}


def test_a_row_with_another_output_is_refused(rows):
    right, data = rows["sm2_mult"], inputs("sm2_mult")
    check([right, right], data)
    with pytest.raises(Disagreement, match="impostor on portable gave 04"):
        check([right, replace(rows["sm2_base_mult"], op="sm2_mult", name="impostor")], data)


def test_a_signature_that_does_not_verify_is_refused(rows):
    data = inputs("sm2_sign")
    check([rows["sm2_sign"]], data)
    with pytest.raises(Disagreement, match="failed"):
        check([replace(rows["p256_sign"], op="sm2_sign")], data)


def test_a_signature_of_a_digest_is_not_one_of_the_message(rows):
    data = inputs("sm2_sign_message")
    check([rows["sm2_sign_message"]], data)
    with pytest.raises(Disagreement, match="failed"):
        check([replace(rows["sm2_sign"], op="sm2_sign_message")], data)


def test_a_batch_with_one_bad_signature_is_refused(rows):
    data = inputs("sm2_sign_batch")
    check([rows["sm2_sign_batch"]], data)
    data.batch_scalars[63] = bytes(data.batch_scalars[0])
    with pytest.raises(Disagreement, match="failed"):
        check([rows["sm2_sign_batch"]], data)


def test_the_report_compares_each_kernel_with_the_fastest_peer(rows):
    ours = replace(rows["sm2_mult"], tier="avx2", kernel="hamburg")
    peer = replace(ours, tier=None, kernel=None)
    times = {
        "limb_products": [(ours, 24.0)],
        "sm2_mult": [
            (ours, 50.0),
            (replace(ours, kernel="coz", is_default=False), 100.0),
            (replace(ours, tier="portable", kernel="scalar"), 500.0),
            (replace(peer, name="slow"), 60.0),
            (replace(peer, name="quick"), 40.0),
        ],
    }
    text, picture = render(times, [])
    assert "| `sm2_mult` | `hamburg` | 50.0 | 20% | 500 | quick | 40.0 | 0.80 |" in text
    assert "|  | `coz` | 100 | 16% |  | quick | 40.0 | 0.40 |" in text
    assert "fastest peer:** `sm2_mult` (0.80)." in text
    assert "the tiers `avx512`, `ifma`" in text
    assert "0.80 quick" in ElementTree.fromstring(picture).itertext()
