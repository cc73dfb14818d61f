"""JSF-5 recoding: against its definition, against the spec, and where the paper goes wrong."""

import random

import pytest
from hypothesis import given

from support.inputs import big, carry_heavy, samples
from support.jsf5 import CODES, COLUMNS, LONG_CARRIES, plain_rule, rebuild
from support.library import Words


@pytest.fixture
def recode(shim):
    return lambda u, v: shim("jsf5").recode(Words(257), big(u), big(v))


def signed(byte):
    return (byte + 128) % 256 - 128


@given(u=carry_heavy(), v=carry_heavy())
def test_codes_follow_the_rule_and_rebuild_both_scalars(recode, u, v):
    codes = recode(u, v)
    assert codes == plain_rule(u, v)
    assert rebuild(codes) == (u, v)
    assert not {2, 10} & set(map(abs, codes))


def test_codes_match_the_spec(recode, spec):
    cases = list(zip(samples("jsf5 u", 12), samples("jsf5 v", 12), strict=True))
    cases += [(u, 0) for u in LONG_CARRIES]
    results = spec("Weierstrass::Jsf5", r"\u v -> (recode`{256} u v, segmented u v)", cases)
    for (u, v), (plain, segmented) in zip(cases, results, strict=True):
        assert recode(u, v) == list(map(signed, plain)) == list(map(signed, segmented))


def test_table_matches_the_spec(shim, spec):
    (table,) = spec("Weierstrass::Jsf5", "table", [()])
    for index, entry in enumerate(table):
        assert shim("jsf5").table_entry(Words(3), index) == list(map(signed, entry))


def test_every_table_entry(shim):
    for index in range(64):
        code = CODES[index // 8][index % 8]
        assert shim("jsf5").table_entry(Words(3), index) == [*COLUMNS[code], code]


@pytest.mark.parametrize(
    ("u", "v", "code"),
    [(7, 5, -11), (5, 7, -7), (5, 1, 3), (0, 1, 5)],
    ids=["table 11 at 7,5", "table 11 at 5,7", "tables 11 and 13 at 5,1", "algorithm A2 at 0,1"],
)
def test_cells_that_the_paper_misprints(recode, u, v, code):
    codes = recode(u, v)
    assert codes[0] == code
    assert rebuild(codes) == (u, v)


@pytest.mark.parametrize("scalar", LONG_CARRIES, ids=hex)
def test_no_carry_is_dropped(recode, scalar):
    for pair in (scalar, 0), (0, scalar), (scalar, scalar):
        assert rebuild(recode(*pair)) == pair


def test_carries_cross_every_bit_position(recode):
    for bits in range(3, 257):
        for pair in (2**bits - 1, 0), (2**bits - 3, 2**256 - 1), (2**bits - 5, 2**bits - 3):
            assert recode(*pair) == plain_rule(*pair)


def test_density_is_two_fifths_and_many_pairs_need_257_columns(recode):
    rng = random.Random("density")
    forms = [recode(rng.getrandbits(256), rng.getrandbits(256)) for _ in range(1000)]
    assert sum(257 - codes.count(0) for codes in forms) / 1000 == pytest.approx(103, abs=1)
    assert sum(codes[256] != 0 for codes in forms) / 1000 == pytest.approx(0.42, abs=0.05)
