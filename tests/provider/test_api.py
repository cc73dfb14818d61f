"""libcrypto's API gives the same with the provider as without, and provec runs where it should."""

import json
import sys

import pytest

from provider.sides import Side
from support.build import ROOT

GROUPS = ["key_scenarios", "signature_scenarios", "secret_scenarios"]


@pytest.fixture(scope="module")
def reports(installation, traced, tmp_path_factory):
    found = []
    for module, name in (traced, "ours"), (None, "theirs"):
        side = Side(installation, module, tmp_path_factory.mktemp(name), name)
        path = str(ROOT / "tests")
        done = side.execute(sys.executable, "-m", "provider.run_scenarios", PYTHONPATH=path)
        assert done.returncode == 0, done.stderr.decode()[-1000:]
        found.append(json.loads(done.stdout))
    return found


def scenarios(report, group):
    chosen = {name: entry for name, entry in report.items() if entry["group"] == group}
    assert len(chosen) > 50
    return chosen


@pytest.mark.parametrize("group", GROUPS)
def test_each_scenario_has_the_default_providers_outcome(reports, group):
    ours, theirs = (scenarios(report, group) for report in reports)
    for name, entry in ours.items():
        for each in (entry, theirs[name]):
            assert "exception" not in each, each["exception"]
        assert entry["outcome"] == theirs[name]["outcome"], name


@pytest.mark.parametrize("group", GROUPS)
def test_provec_computes_what_it_serves_and_nothing_else(reports, group):
    ours, theirs = (scenarios(report, group) for report in reports)
    assert {n: e["calls"] for n, e in ours.items()} == {n: e["expected"] for n, e in ours.items()}
    assert not any(entry["calls"] for entry in theirs.values())


# OpenSSL 3.0 fails in these without saying why.
ERRORS = {
    "signing_into_little_room": "the output buffer is too small",
    "signing_digests_of_any_length": "the input does not have the size of the chosen digest",
    "setting_an_id": "the SM2 ID must be set before the message starts",
}


def test_errors_are_queued_where_the_default_provider_queues_them(reports):
    ours, theirs = reports
    for name, entry in ours.items():
        if theirs[name]["errors"] or name.split("-")[0] not in ERRORS:
            assert bool(entry["errors"]) == bool(theirs[name]["errors"]), (name, entry["errors"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("signing_into_little_room-P-256", ERRORS["signing_into_little_room"]),
        ("signing_digests_of_any_length-SM2-SM3", ERRORS["signing_digests_of_any_length"]),
        ("setting_an_id-late", ERRORS["setting_an_id"]),
        ("signing_with_an_id-8191", "the SM2 ID is longer than 8190 bytes"),
        ("signing_with_half_a_key-SM2", "the key that this operation needs is missing"),
        ("deriving_from_bad_points-1", "small order"),
        ("decrypting_bad_ciphertexts", "C1 is not on the curve"),
        ("decrypting_bad_ciphertexts", "decryption failed"),
        ("encrypting_nothing", "an SM2 plaintext must have 1 to"),
    ],
)
def test_an_error_names_provec_and_the_fault(reports, name, text):
    assert any(":provec:" in line and text in line for line in reports[0][name]["errors"])
