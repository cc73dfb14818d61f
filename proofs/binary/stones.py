"""Stepping stones: terms that the C lacks, but that machine code passes on its way there."""

from collections.abc import Iterator
from functools import reduce
from itertools import permutations

from .core import BOOL, Node, node, part, rebuilt
from .terms import in_order


def _factored(parts: list[Node]) -> Iterator[Node]:
    """Where the C has x * y and c * y in 128 bits, a compiler may take (x + c) * y."""
    products = [item for item in parts if (item.head, item.width) == ("bvMul", 128)]
    factors = {
        item.operands[0]: item.items[1]
        for item in products
        if item.items[2:] == tuple(item.operands)
    }
    for pair in (item.operands for item in products if len(item.operands) == 2):
        for x, y in (pair, pair[::-1]):
            if y in factors:
                yield node("bvMul", 128, 128, node("bvAdd", 128, 128, x, factors[y]), y)


def _pieces(whole: Node) -> Iterator[Node]:
    """From the lowest bits up."""
    stack = [whole]
    while stack:
        item = stack.pop()
        if item.head == "append":
            stack += [half for half in item.items[3:] if isinstance(half, Node)]
        else:
            yield item


def _words(parts: list[Node]) -> Iterator[Node]:
    """The words of each long run of pieces."""
    runs = [item for item in parts if item.head == "append" and item.width > 64]
    inner = {operand for run in runs for operand in run.operands}
    for run in runs:
        group: list[Node] = []
        for piece in _pieces(run) if run not in inner else ():
            group.append(piece)
            width = sum(item.width for item in group)
            if width == 64 and len(group) > 1:
                yield reduce(
                    lambda low, high: node(
                        "append", low.width + high.width, high.width, low.width, BOOL, high, low
                    ),
                    group,
                )
            group = group if width % 64 else []


def _under(item: Node, *heads: str) -> Node | None:
    """The word that these operations, each with a constant, were applied to."""
    for head in heads:
        if item.head != head or len(item.operands) != 1:
            return None
        item = item.operands[0]
    return item


def joined_halves(total: Node) -> Node | None:
    """Clang multiplies a lane by a constant in halves. If this sum adds the high product to the
    low one, and perhaps to another word, here it is with the whole product last."""
    pairs = permutations(total.operands, 2) if total.head == "bvAdd" else ()
    for rest, high in pairs:
        word = _under(high, "bvMul", "bvMul", "bvAnd", "bvShr")
        addends = rest.operands if rest.head == "bvAdd" else [rest]
        for low in addends:
            if word and word is _under(low, "bvMul", "bvAnd"):
                whole = rebuilt(low, {low.operands[0]: word})
                others = [addend for addend in addends if addend is not low]
                return node("bvAdd", 64, 64, others[0], whole) if others else whole
    return None


def with_stones(parts: list[Node]) -> list[Node]:
    """Each comes after its operands."""
    found = in_order([*parts, *_factored(parts), *_words(parts)], lambda item: item.operands)
    return found + [part(wide, low, 64) for wide in found if wide.width == 128 for low in (0, 64)]
