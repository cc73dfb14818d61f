"""The known answers pass, and `make vectors` notices each way in which a case can be wrong."""

import json

import pytest

from replay.batches import Batches
from replay.run import failures, main, read
from support.build import ROOT

FILES = sorted((ROOT / "tests/known_answers").glob("*.json"))
CASES = [case for path in FILES for case in json.loads(path.read_text())["cases"]]
NINE = "09" + "00" * 31
SECRET = "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079"
GOOD = dict(name="good", op="ecdh", curve="x25519", private=NINE, public=NINE, expect=SECRET)


@pytest.fixture
def replay(tmp_path, capsys):
    def run(document, encoding="utf-8"):
        path = tmp_path / "vectors.json"
        path.write_text(json.dumps(document), encoding=encoding)
        status = main([str(path)])
        run.lines = capsys.readouterr().out.splitlines()
        return status, run.lines[-1]

    return run


def ours(*cases):
    return {"schema": 1, "cases": cases}


def wrong_answers(expect):
    if isinstance(expect, dict):
        return [expect | {key: wrong_answers(value)[0]} for key, value in expect.items()]
    if isinstance(expect, bool):
        return [not expect, "error"]
    if expect == "error":
        return [False]
    return [f"{int(expect[0], 16) ^ 1:x}{expect[1:]}", "error"]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_known_answers(tier, path):
    cases = read(path)
    assert cases
    assert [(case.name, reason) for case, reason in failures(cases)] == []


def test_a_batch_that_differs_from_the_single_call_fails(tier):
    batches, nine = Batches(), bytes.fromhex(NINE)
    batches.add("x25519", "right", (nine, nine), ("OK", bytes.fromhex(SECRET)))
    batches.add("x25519", "wrong", (nine, nine), ("OK", nine))
    assert {case for case, _ in batches.failures()} == {"wrong"}


def test_every_wrong_answer_fails(replay):
    wrong = [case | {"expect": other} for case in CASES for other in wrong_answers(case["expect"])]
    assert replay(ours(*wrong)) == (1, f"0 passed, {len(wrong)} failed, 0 skipped")


def test_only_another_librarys_operation_or_curve_is_skipped(replay):
    cases = ours(GOOD, GOOD | {"op": "ed25519_sign"}, GOOD | {"curve": "x448"})
    assert replay(cases) == (0, "1 passed, 0 failed, 2 skipped")


@pytest.mark.parametrize("private", ["not hex", None])
def test_a_malformed_case_is_not_taken_for_a_refusal(replay, private):
    cases = ours(GOOD | {"private": private, "expect": "error"})
    assert replay(cases) == (1, "0 passed, 1 failed, 0 skipped")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_and_upper_case_change_nothing(replay, encoding):
    cases = ours(GOOD | {"expect": SECRET.upper()})
    assert replay(cases, encoding) == (0, "1 passed, 0 failed, 0 skipped")


@pytest.mark.parametrize("document", [[], {}, 7, {"schema": 2, "cases": []}, ours({"op": "sm3"})])
def test_a_file_in_another_schema_fails(replay, document):
    assert replay(document) == (1, "0 passed, 1 failed, 0 skipped")


def test_a_missing_file_and_no_file_fail(tmp_path):
    assert main([str(tmp_path / "absent.json")]) == 1
    assert main([]) == 2


@pytest.mark.parametrize(
    ("result", "flags", "public", "status"),
    [
        ("valid", [], NINE, 0),
        ("invalid", [], NINE, 1),
        ("acceptable", ["Twist"], NINE, 0),
        ("acceptable", ["Twist"], "00" * 32, 1),
        ("acceptable", ["ZeroSharedSecret"], "00" * 32, 0),
        ("acceptable", ["ZeroSharedSecret"], NINE, 1),
        ("acceptable", ["InvalidAsn"], NINE, 0),
        ("acceptable", ["InvalidAsn"], "09", 0),
        ("acceptable", ["InvalidAsn"], SECRET, 1),
    ],
)
def test_the_policy_settles_wycheproofs_open_cases(replay, result, flags, public, status):
    test = dict(tcId=1, comment="", private=NINE, shared=SECRET)
    test |= {"result": result, "flags": flags, "public": public}
    group = {"type": "XdhComp", "curve": "curve25519", "tests": [test]}
    assert replay({"testGroups": [group]})[0] == status


def misspelt(word):
    return word[:-1] + word[-1] * 2 if len(word) < 5 else word[:2] + word[3:]


def misspellings(record, values):
    """Each copy of a record that has one field's name, or one of some values, misspelt."""
    for name, value in record.items():
        yield misspelt(name), {misspelt(k) if k == name else k: v for k, v in record.items()}
        if name in values or value == "error":
            yield misspelt(value), record | {name: misspelt(value)}
        elif isinstance(value, dict):
            for word, changed in misspellings(value, values):
                yield word, record | {name: changed}


def assert_refused(replay, document, word, name=""):
    assert replay(document) == (1, "0 passed, 1 failed, 0 skipped"), word
    assert "vectors.json" in replay.lines[1]
    assert repr(word) in replay.lines[1]
    assert name in replay.lines[1]


ONE_OF_EACH = {(case["op"], case["expect"] == "error", "digest" in case): case for case in CASES}


@pytest.mark.parametrize("case", ONE_OF_EACH.values(), ids=lambda case: case["name"])
def test_a_misspelt_word_is_named(replay, case):
    for word, changed in misspellings(case, ("op", "curve", "hash", "format", "layout", "role")):
        assert_refused(replay, ours(changed), word, changed.get("name", "case 1"))


def test_a_misspelt_word_fails_only_its_case(replay):
    cases = ours(GOOD | {"op": "ecdhe"}, GOOD | {"why": "a remark"})
    assert replay(cases) == (1, "1 passed, 1 failed, 0 skipped")
    assert replay.lines[1].endswith("good: unknown op 'ecdhe': did you mean 'ecdh'?")
    for word, changed in misspellings(ours(GOOD), ()):
        assert_refused(replay, changed, word)


INVALID = dict(tcId=7, comment="", result="invalid", flags=["Twist"])
WYCHEPROOF = {
    "xdh": (
        dict(type="XdhComp", curve="curve25519"),
        INVALID | dict(private=NINE, public="00" * 32, shared=""),
    ),
    "ecdsa": (
        dict(
            type="EcdsaVerify",
            sha="SHA-256",
            publicKey=dict(curve="secp256r1", uncompressed="02" + "00" * 32),
        ),
        INVALID | dict(msg="", sig=""),
    ),
}


@pytest.mark.parametrize("kind", WYCHEPROOF)
def test_a_misspelt_word_of_wycheproofs_is_named(replay, kind):
    group, test = WYCHEPROOF[kind]

    def document(group, test):
        return {"notes": {"Twist": {}}, "testGroups": [group | {"tests": [test]}]}

    assert replay(document(group, test)) == (0, "1 passed, 0 failed, 0 skipped")
    for word, changed in misspellings(group, ("type", "curve", "sha")):
        assert_refused(replay, document(changed, test), word, "tcId 7")
    for word, changed in misspellings(test, ("result",)):
        assert_refused(replay, document(group, changed), word, "tcId")
    for flag in ("Twsit", "ZeroSharedSecert"):
        assert_refused(replay, document(group, test | {"flags": [flag]}), flag, "tcId 7")
    assert_refused(replay, {"testGroup": []}, "testGroup")
    assert_refused(replay, {"testGroups": [group | {"tsets": [test]}]}, "tsets")
    other = group | {"type": "EddsaVerify"}
    assert replay(document(other, test)) == (0, "0 passed, 0 failed, 1 skipped")
