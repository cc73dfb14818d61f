"""Reads the term that SAW finds for some C, and evaluates terms on samples. It is not trusted."""

import operator
import re
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from . import RefusalError
from .core import Node, literal, node
from .terms import in_order, signed

Values = tuple[int, ...]


def _rotated(width: int, value: int, left: int) -> int:
    return value << left % width | value >> (-left % width)


ON_TWO = {"bvAdd": operator.add, "bvSub": operator.sub, "bvMul": operator.mul}
ON_TWO |= {"bvAnd": operator.and_, "bvOr": operator.or_, "bvXor": operator.xor}
# For each constant: the width of its result from its arguments, and its value before that is cut.
RULES: dict[str, tuple[Callable[..., int], Callable[..., int]]] = {
    **{head: (lambda w, *_: w, lambda w, a, b, f=f: f(a, b)) for head, f in ON_TWO.items()},
    "bvNat": (lambda w, value: w, lambda w, value: value),
    "bvToNat": (lambda *_: 0, lambda w, a: a),
    "bvNot": (lambda w, a: w, lambda w, a: ~a),
    "bvNeg": (lambda w, a: w, lambda w, a: -a),
    "bvShl": (lambda w, *_: w, lambda w, a, by: a << min(by, w)),
    "bvShr": (lambda w, *_: w, lambda w, a, by: a >> min(by, w)),
    "bvSShr": (lambda w, *_: w + 1, lambda w, a, by: signed(a, w + 1) >> min(by, w)),
    "rotateL": (lambda w, *_: w, lambda w, _, a, by: _rotated(w, a, by)),
    "rotateR": (lambda w, *_: w, lambda w, _, a, by: _rotated(w, a, -by)),
    "append": (lambda m, n, *_: m + n, lambda m, n, _, high, low: high << n | low),
    "slice": (lambda _, m, n, o, a: n, lambda _, m, n, low, a: a >> low),
    "bvUExt": (lambda m, n, a: m + n, lambda m, n, a: a),
    "bvSExt": (lambda m, n, a: m + n + 1, lambda m, n, a: signed(a, n + 1)),
    "ite": (lambda _, c, a, b: a.width, lambda _, c, a, b: a if c else b),
    "at": (lambda *_: 0, lambda w, _, a, place: a >> (w - 1 - place) & 1),
    "bvEq": (lambda *_: 0, lambda w, a, b: a == b),
    "bvult": (lambda *_: 0, lambda w, a, b: a < b),
    "bvslt": (lambda *_: 0, lambda w, a, b: signed(a, w) < signed(b, w)),
    "and": (lambda *_: 0, operator.and_),
    "or": (lambda *_: 0, operator.or_),
    "xor": (lambda *_: 0, operator.xor),
    "boolEq": (lambda *_: 0, operator.eq),
    "not": (lambda *_: 0, operator.not_),
    **{
        head: (lambda *_: 0, lambda *_: 0)
        for head in ("Vec", "Bool", "False", "Cryptol.seq", "Cryptol.TCNum")
    },
    "True": (lambda: 0, lambda: 1),
    "Lifted.plus": (
        lambda *_: 64,
        lambda _, a, b: hash((a & b, a | b, a * b)) * 0x9E3779B97F4A7C15 >> 8,
    ),
    "Lifted.fused": (
        lambda *_: 64,
        lambda _, a, b, c: hash((a + b, a * b, c)) * 0x9E3779B97F4A7C15 >> 8,
    ),
}
NUMERALS: dict[str, Callable[[int], int]] = {
    "NatPos": int,
    "Bit0": lambda n: 2 * n,
    "Bit1": lambda n: 2 * n + 1,
}


def read(text: str, parameters: Sequence[Node], widths: dict[str, int]) -> list[Node]:
    """The parts of the tuple that a function gives. `widths` has those of the opaque constants."""
    first, table, *rows = text.splitlines()
    names = {
        n: name.removeprefix("Prelude.")
        for n, name in re.findall(r'\((\d+),[RightLef (]*"([^"]*)"', table)
    }
    bound = {parameter.head[1:]: parameter for parameter in parameters}
    found: dict[
        str, Any
    ] = {}  # a node, a number, a list for a tuple, or a constant with some arguments

    def done(number: str) -> Any:
        item = found[number]
        if isinstance(item, tuple):
            head, *items = item
            if head not in RULES and head not in widths:
                raise RefusalError(f"SAW's term for its C has {head}, which has no sample")
            if head in ("bvShl", "bvShr", "bvSShr") and isinstance(items[2], int):
                items[2] = node("bvToNat", 0, items[1].width, literal(items[2], items[1].width))
            item = found[number] = node(head, widths.get(head) or RULES[head][0](*items), *items)
        return item

    for row in rows:
        number, form, *rest = row.split()
        if form == "App":
            function, argument = found[rest[0]], done(rest[1])
            found[number] = (
                NUMERALS[function[0]](argument)
                if function[0] in NUMERALS
                else (*function, argument)
            )
        elif form == "Constant":
            found[number] = {"Zero": 0, "One": 1}.get(names[rest[0]], (names[rest[0]],))
        elif form == "Variable":
            found[number] = bound[names[rest[0]]]
        elif form == "Lam":
            found[number] = done(rest[2])
        elif form == "Pair":
            others = done(rest[1])
            found[number] = [done(rest[0]), *(others if isinstance(others, list) else [others])]
        else:
            raise RefusalError(f"SAW's term for its C has the form {form}")
    result = done(first.split()[1])
    return result if isinstance(result, list) else [result]


def _opaque(head: str, width: int, *arguments: int) -> int:
    """Some function, of which a word is often 0 or 1, and a number or a lane now and then 0."""
    chance = Random(repr((head, [argument % 0xFFFFFFFFFFFFFFC5 for argument in arguments])))
    if width <= 64 and chance.random() < 0.8:
        return chance.getrandbits(1)
    has_lanes = width >= 4 * 256 and chance.random() < 0.7
    kept = sum(((1 << 64) - 1) << low for low in range(0, 256, 64) if chance.random() < 0.5)
    return sum(
        (chance.getrandbits(256) & (kept if has_lanes else -(chance.random() < 0.7))) << low
        for low in range(0, width, 256)
    )


def evaluate(roots: Sequence[Node], values: dict[Node, Values], count: int) -> None:
    """Adds the values of all that the roots reach. Those of the variables must be there."""

    def needs(item: Node) -> list[Node]:
        return (
            []
            if item in values
            else [i for i in item.items if isinstance(i, Node) and i not in values]
        )

    for item in in_order(roots, needs):
        if item not in values:
            mask = (1 << item.width) - 1 if item.width else -1
            columns = [values[i] if isinstance(i, Node) else (i,) * count for i in item.items]
            if item.head in ON_TWO:
                results = list(map(ON_TWO[item.head], *columns[1:]))
            else:
                rule = (
                    RULES[item.head][1]
                    if item.head in RULES
                    else partial(_opaque, item.head, item.width)
                )
                results = list(map(rule, *columns)) if columns else [rule()] * count
            values[item] = tuple([result & mask for result in results])


def awkward(chance: Random, width: int, share: float) -> int:
    """A word, or several, of which each is this often at an edge."""
    if width > 64:
        words = (awkward(chance, 64, share) << low for low in range(0, width, 64))
        return sum(words) % (1 << width)
    if chance.random() >= share:
        return chance.getrandbits(width)
    return chance.choice(
        [0, 0, 0, 1, -1, -1, -1, 1 << width - 1, ~(1 << width - 1), chance.getrandbits(6)]
    ) % (1 << width)
