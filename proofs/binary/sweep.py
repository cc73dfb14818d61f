"""Finds small rules that rewrite the lifted term into that of the C, from the inputs up.

No solver could compare the two whole. But samples show which of their parts are equal, and two such
parts differ only in what lies between them and the last parts that were matched. That is one rule,
and a few rules serve for all lanes and all rounds. SAW proves each, so nothing here is trusted.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from random import Random

from . import DIFFERS, RefusalError
from .core import Node, literal, node, rebuilt, same, text_of, variable
from .normal import Forms
from .samples import Values, awkward, evaluate
from .stones import joined_halves, with_stones
from .terms import in_order

SAMPLES, TRIALS = 40, 30
CANDIDATES, DEPTHS = 2, 18
LARGEST, LARGEST_TREE = 500, 30_000  # SAW matches a rule's left side as a tree
MOST_MISSES = 200
MOST_PLAIN = 3000  # nodes without a product, which a solver compares with no help
OURS, THEIRS, BOTH = 1, 2, 3


def _operands(item: Node) -> list[Node]:
    return item.operands


def _is_opaque(item: Node) -> bool:
    return item.head[0] == "$" or item.head.startswith("Lifted.")


def _fits(pattern: Node | int, item: Node | int, found: dict[Node, Node]) -> bool:
    if isinstance(pattern, int) or isinstance(item, int) or not pattern.height:
        return pattern == item
    if pattern in found:
        return found[pattern] is item
    found[pattern] = item
    return pattern.width == item.width and (
        pattern.head[0] == "$"
        or (
            pattern.head == item.head
            and all(_fits(a, b, found) for a, b in zip(pattern.items, item.items, strict=True))
        )
    )


def _splits_product(*roots: Node) -> bool:
    """Whether they take the high bits of a product of 128 bits."""
    cut = (
        item.operands[0]
        for item in in_order(roots, _operands)
        if item.head == "slice" and item.items[3]
    )
    return any((item.head, item.width, len(item.operands)) == ("bvMul", 128, 2) for item in cut)


def _is_plain(items: list[Node]) -> bool:
    products = (item for item in items if item.head == "bvMul" and len(item.operands) == 2)
    return len(items) <= MOST_PLAIN and not any(products)


def _why_different(lifted: list[Node], parts: list[Node]) -> str:
    """Samples only stand in for calls and for doubles, so both sides must have the same ones."""
    if any(
        item.head in ("Lifted.plus", "Lifted.fused") and len(item.operands) == 1 for item in parts
    ):
        return "its C works on constant doubles, which a compiler does itself"
    ours, theirs = (
        Counter(i.head for i in side if i.head.startswith("Lifted.")) for side in (lifted, parts)
    )
    moved = [(theirs[head] - ours[head]) for head in ("Lifted.fused", "Lifted.plus")]
    if moved[0] == -moved[1] > 0:
        return "it adds doubles where its C also multiplies by 1"
    calls = {head for head in ours | theirs if head.startswith("Lifted.g")}
    is_same = all(ours[head] == theirs[head] for head in calls)
    return DIFFERS if is_same else "it makes other calls than its C"


class Sweep:
    """`marks` names the rule for some nodes of the lifted term, from 1 up."""

    def __init__(
        self, ours: list[Node], theirs: list[Node], is_refuted: Callable[[Node], bool]
    ) -> None:
        self.chance, self.forms, self.is_refuted = Random(1), Forms(), is_refuted
        self.rules: dict[tuple[Node, Node], int] = {}
        self.tried: dict[tuple[Node, Node], bool] = {}
        self.marks: dict[Node, int] = {}
        self.misses = 0  # since the last rule was found
        self.standing: dict[int, Node] = {}  # the rewritten term that stands for a form of the C
        self.now: dict[Node, Node] = {}  # what each node of the lifted term has been rewritten to

        lifted, parts = in_order(ours, _operands), with_stones(in_order(theirs, _operands))
        self.values = {v: self._sampled(v.width) for v in lifted + parts if v.head[0] == "$"}
        evaluate([*ours, *theirs, *parts], self.values, SAMPLES)
        if any(self.values[a] != self.values[b] for a, b in zip(ours, theirs, strict=True)):
            raise RefusalError(_why_different(lifted, parts))
        self.wanted = {self.forms.of(item) for item in parts}
        self.alike: dict[tuple[int, Values], list[Node]] = defaultdict(list)
        for item in sorted(parts, key=lambda item: item.height):
            self.alike[item.width, self.values[item]].append(item)

        # These must match, whatever their samples, and the parts of a long word need not.
        needed: dict[Node, Node | None] = {
            operand: None for i in lifted if _is_opaque(i) for operand in i.operands
        }
        needed |= dict(zip(ours, theirs, strict=True))
        summed = {
            operand
            for item in lifted
            if item.head in ("bvAdd", "bvSub")
            for operand in item.operands
        }
        for item in lifted:
            self.now[item] = rebuilt(item, self.now)
            if not self._match(item, needed) and item in summed:
                self._multiply(item)
            if self.misses > MOST_MISSES:
                break
        self.is_enough = _is_plain(lifted) or all(
            self.forms.of(self.now.get(a, a)) == self.forms.of(b)
            for a, b in zip(ours, theirs, strict=True)
        )

    def _sampled(self, width: int) -> Values:
        edges = [
            0,
            (1 << width) - 1,
            awkward(self.chance, width, 0.5),
            awkward(self.chance, width, 1),
        ]
        return (*edges, *(self.chance.getrandbits(width) for _ in range(SAMPLES - len(edges))))

    def _match(self, item: Node, needed: dict[Node, Node | None]) -> bool:
        now, values, target = self.now[item], self.values[item], needed.get(item)
        form = self.forms.of(now)
        if form == self.forms.of(target) if target else form in self.wanted:
            twin = self.standing.setdefault(form, now)
            if twin is not now:  # rules take one term for one value
                self._bridge(item, [(twin, {})])
            return True
        if self._repeat(item, {self.forms.of(target)} if target else self.wanted):
            return True
        candidates = [target] if target else self.alike.get((item.width, values), [])
        if not (candidates and item.width and item.height):
            return False
        is_telling = Counter(values).most_common(1)[0][1] <= SAMPLES - 2
        if item not in needed and (not is_telling or (item.head == "append" and item.width > 128)):
            return False
        limit = LARGEST + item.width
        taken, free = (
            [c for c in candidates if (self.forms.of(c) in self.standing) == is_taken]
            for is_taken in (True, False)
        )
        candidates = free[:CANDIDATES] + taken[-CANDIDATES:]
        is_found = self._bridge(
            item, [found for c in candidates if (found := self._current(c, limit))]
        )
        self.misses = 0 if is_found else self.misses + 1
        return is_found

    def _bridge(self, item: Node, others: list[tuple[Node, dict[Node, Node]]]) -> bool:
        """Looks for the nearest rule that leads to one of the others, each with its new parts."""
        now = self.now[item]
        attempts = [
            (other, built, _cuts(now, other, self._is_matched, LARGEST + item.width))
            for other, built in others
        ]
        for _ in range(DEPTHS):
            for other, built, cuts in attempts:
                if (leaves := next(cuts, None)) is not None and (
                    rule := self._rule(now, other, leaves)
                ):
                    self.marks[item], self.now[item] = rule, other
                    for old, new in built.items():
                        self.standing.setdefault(self.forms.of(old), new)
                    return True
        return False

    def _repeat(self, item: Node, forms: set[int]) -> bool:
        """Tries the rules so far. That is quick, and serves where samples tell nothing apart."""
        for (left, right), number in self.rules.items():
            found: dict[Node, Node] = {}
            if _fits(left, self.now[item], found):
                for old in in_order([right], _operands):
                    found.setdefault(old, rebuilt(old, found))
                if self.forms.of(found[right]) in forms:
                    self.marks[item], self.now[item], self.misses = number, found[right], 0
                    for new in found.values():
                        if self.forms.of(new) in self.wanted:
                            self.standing.setdefault(self.forms.of(new), new)
                    return True
        return False

    def _multiply(self, item: Node) -> None:
        """Within a sum, a multiple of a word becomes a product, which What4 can gather."""
        now, count = self.now[item], item.items[-1]
        if item.head == "bvShl" and isinstance(count, Node) and not count.height:
            factor = literal(1 << min(self.values[count][0], now.width), now.width)
            self._rewrite(item, node("bvMul", now.width, now.width, factor, now.operands[0]))
        elif whole := joined_halves(now):
            self._rewrite(item, whole)

    def _rewrite(self, item: Node, new: Node) -> None:
        """To a product, or to the sum of a word and a product."""
        *others, product = new.operands if new.head == "bvAdd" else [new]
        if rule := self._rule(self.now[item], new, {*others, *product.operands}):
            self.marks[item], self.now[item] = rule, new

    def _is_matched(self, item: Node) -> bool:
        return self.standing.get(self.forms.of(item)) is item

    def _current(self, root: Node, limit: int) -> tuple[Node, dict[Node, Node]] | None:
        """A part of the C, built on the rewritten terms that stand for its own parts."""
        built: dict[Node, Node] = {}
        left = limit

        def needs(item: Node) -> list[Node]:
            nonlocal left
            left -= 1
            return [] if left < 0 or self.forms.of(item) in self.standing else item.operands

        order = in_order([root], needs)
        if left < 0:
            return None
        for item in order:
            built[item] = self.standing.get(self.forms.of(item)) or rebuilt(item, built)
        return built[root], built

    def _rule(self, ours: Node, theirs: Node, leaves: set[Node]) -> int:
        """The number of the rule that has variables for these leaves, or 0 if it seems false."""
        leaves = leaves | _sole_slices(ours, theirs, leaves)
        shapes: dict[Node, Node] = {}
        variables: list[Node] = []
        sizes: dict[Node, int] = {}
        for side in (ours, theirs):
            for item in in_order([side], lambda i: [] if i in leaves else i.operands):
                if item in leaves and item not in shapes:
                    if side is theirs:
                        return 0  # a rule cannot make up a word
                    variables.append(
                        shapes.setdefault(item, variable(f"x{len(variables)}", item.width))
                    )
                elif item not in shapes:
                    shapes[item] = rebuilt(item, shapes)
                sizes[item] = (
                    1 if item in leaves else 1 + sum(sizes[operand] for operand in item.operands)
                )
        rule = shapes[ours], shapes[theirs]
        if sizes[ours] > LARGEST_TREE:
            return 0
        if rule not in self.tried:
            self.tried[rule] = self._seems_true(rule, variables)
        return self.rules.setdefault(rule, len(self.rules) + 1) if self.tried[rule] else 0

    def _seems_true(self, rule: tuple[Node, Node], variables: list[Node]) -> bool:
        for count, share in [(6, 0.2), (TRIALS, 0.7)] + [(30 * TRIALS, 0.7)] * _splits_product(
            *rule
        ):
            values = {
                v: tuple([awkward(self.chance, v.width, share) for _ in range(count)])
                for v in variables
            }
            evaluate(rule, values, count)
            if values[rule[0]] != values[rule[1]]:
                return False
        return not self.is_refuted(same(*rule))

    def texts(self) -> Iterator[tuple[str, bool]]:
        """Each rule, and whether it needs the schoolbook form of a product."""
        for (ours, theirs), number in self.rules.items():
            variables = [item for item in in_order([ours], _operands) if item.head[0] == "$"]
            rule = same(node("Lifted.mark", ours.width, number, ours.width, ours), theirs)
            yield text_of(variables, rule), _splits_product(ours, theirs)


def _sole_slices(ours: Node, theirs: Node, leaves: set[Node]) -> set[Node]:
    """Those through which alone a leaf is used. With them as leaves, a rule fits more places."""
    users = defaultdict(set)
    for item in in_order([ours, theirs], lambda i: [] if i in leaves else i.operands):
        for operand in () if item in leaves else item.operands:
            users[operand].add(item)
    sole = (users[leaf] for leaf in leaves - {ours, theirs} if len(users[leaf]) == 1)
    return {user for (user,) in sole if user.head == "slice" and user is not ours}


def _cuts(
    ours: Node, theirs: Node, is_matched: Callable[[Node], bool], limit: int
) -> Iterator[set[Node]]:
    """Sets of leaves beneath two terms, from the nearest to ever deeper ones."""
    roots, opened = (ours, theirs), set[Node]()

    def frontier(passes: int) -> dict[Node, int]:
        """With the sides that reach each leaf. It is empty if it is too far down. It goes through
        matched nodes that only one side reaches, if that is among `passes`."""
        sides, leaves = {ours: OURS, theirs: THEIRS}, {}
        heap = sorted((-root.height, at, root) for at, root in enumerate(roots) if root.height)
        while heap:
            item = heappop(heap)[2]
            is_open = item in opened or not item.width or (item in roots and sides[item] != BOTH)
            if item.head[0] == "$" or (
                not is_open
                and (
                    sides[item] == BOTH
                    or (is_matched(item) and (not sides[item] & passes or _is_opaque(item)))
                )
            ):
                leaves[item] = sides[item]
                continue
            for operand in item.operands:
                if operand not in sides:
                    heappush(heap, (-operand.height, len(sides), operand))
                sides[operand] = sides.get(operand, 0) | sides[item]
            if len(sides) > limit:
                return {}
        return leaves

    while leaves := frontier(0):
        yield set(leaves)
        for side, passes in ((THEIRS, THEIRS), (OURS, BOTH)):
            if side in leaves.values() and (further := frontier(passes)):
                yield set(further)
        closed = [leaf for leaf in leaves if not _is_opaque(leaf)]
        # First those that are made of other leaves, then those of only one side, and then all.
        made = [
            leaf
            for leaf in closed
            if any(near in leaves for o in leaf.operands for near in (o, *o.operands))
        ]
        lopsided = any(side != BOTH for side in leaves.values())
        deeper = (lopsided and made) or [leaf for leaf in closed if leaves[leaf] != BOTH] or closed
        if not deeper:
            return
        opened.update(deeper)
