"""The batch calls on P-256 and SM2 give each item what the single call does."""

import random
import re
from functools import cache

import pytest

from support.batches import CALLS, batch, batch_arguments, batch_name, single
from support.inputs import big, samples
from support.library import Refused, Words, library
from support.protocols import ORDER, base_mult, compress, flip, number

# test_key_objects.py has the batches under one key and on messages.
NAMES = [name for name in CALLS if re.fullmatch(r"(?!\w*key)\w+_(ecdh|mult|\w+_digest\w*)", name)]
REPEATABLE = [name for name in NAMES if "sign" not in name or "hazardous" in name]

pytestmark = pytest.mark.usefixtures("tier")


def curve_of(name):
    return "sm2" if "sm2" in name else "p256"


@cache
def good_items(name):
    """Nine items with keys of their own, half of them compressed."""
    curve, items = curve_of(name), []
    numbers = iter(x % (ORDER[curve] - 2) + 1 for x in samples(name, 27))
    for i in range(9):
        d, k, digest = big(next(numbers)), big(next(numbers)), big(next(numbers))
        point = base_mult(library(), curve, number(d if "verify" in name else k))
        point = compress(point) if i % 2 else point
        if curve == "p256":
            digest = (digest * 2)[: (32, 20, 64)[i % 3]]
        if "verify" in name:
            _, signature = single(f"hazardous_{curve}_sign_digest", (d, digest, k))
            items.append((signature, point, digest))
        elif "sign" in name:
            items.append((d, digest, k)[: len(CALLS[name].inputs)])
        else:
            items.append((d, point))
    return items


def odd_items(name):
    """A good item with one or two inputs spoilt, or at an edge."""
    curve, good = curve_of(name), good_items(name)[0]
    n = ORDER[curve]
    scalars = [big(x) for x in (0, 1, n - 1, n, n + 1, 2**256 - 1)]
    digests = [bytes(32), big(n), b"\xff" * 32] + [b"", None] * (curve == "p256")
    if "sign" in name:
        choices = [scalars, digests, scalars][: len(good)]
    else:
        point = good[1]
        points = [b"\0", b"", None, b"\5" + point[1:], point[:64], flip(point, 0)]
        choices = [scalars, [*points, b"\4" + b"\xff" * 64, b"\2" + b"\xff" * 32]]
    if "verify" in name:
        r, s = good[0][:32], good[0][32:]
        signatures = [r + x for x in scalars] + [x + s for x in scalars] + [r + big(n - number(r))]
        choices = [signatures, choices[1], digests]
    items = [(*good[:i], x, *good[i + 1 :]) for i, options in enumerate(choices) for x in options]
    rng = random.Random(name)
    return items + [tuple(map(rng.choice, choices)) for _ in range(6)]


@pytest.mark.parametrize("name", REPEATABLE)
def test_every_count_up_to_two_rounds(name):
    items = good_items(name)
    expected = [single(name, item) for item in items]
    assert {status for status, _ in expected} == {"OK"}
    for count in range(len(items) + 1):
        assert batch(name, items[:count]) == expected[:count]


@pytest.mark.parametrize("name", REPEATABLE)
def test_a_bad_item_affects_no_other(name):
    items = odd_items(name)
    items += (good_items(name) * 4)[: len(items)]
    random.Random(name).shuffle(items)
    expected = [single(name, item) for item in items]
    assert len({status for status, _ in expected}) >= 3
    assert batch(name, items) == expected


@pytest.mark.parametrize("curve", ORDER)
def test_hedged_signatures_verify_and_never_repeat(curve):
    name = f"{curve}_sign_digest"
    items = odd_items(name) + good_items(name) * 2
    answers = batch(name, items)
    assert [status for status, _ in answers] == [single(name, item)[0] for item in items]
    signatures = [signature for status, signature in answers if status == "OK"]
    assert len({signature[:32] for signature in signatures}) == len(signatures)
    for (d, digest), (status, signature) in zip(items, answers, strict=True):
        if status == "OK":
            key = base_mult(library(), curve, number(d))
            assert single(f"{curve}_verify_digest_vartime", (signature, key, digest))[0] == "OK"
        else:
            assert signature == bytes(64)


@pytest.mark.parametrize("name", NAMES)
def test_a_null_array_fails_every_item(name):
    call = getattr(library(), batch_name(name))
    arguments = batch_arguments(name, good_items(name)[:3])
    statuses_at = max(i for i, argument in enumerate(arguments) if isinstance(argument, Words))
    assert call(*[None] * (len(arguments) - 1), 0) is None
    for i in range(len(arguments) - 1):
        with pytest.raises(Refused, match="NULL") as caught:
            call(*arguments[:i], None, *arguments[i + 1 :])
        outputs = caught.value.outputs
        if i != statuses_at:
            assert outputs.pop() == [library().lib.PROVEC_ERR_NULL] * 3
        assert not any(map(any, outputs))
