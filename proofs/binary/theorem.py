"""What SAW is asked of one lifted function: a script, and its machine code in SAWCore."""

from collections.abc import Callable, Mapping
from functools import reduce
from pathlib import Path

from . import RefusalError
from .contract import Contract
from .core import Node, beside, literal, node, part, rebuilt, same, text_of, variable, word_type
from .lift import Lifted
from .terms import Term, extract, in_order, operands_of

HERE = Path(__file__).parent
EXTRACTED = "llvm:/extracted"  # what SAW calls the function that it finds the C to compute
SALT = variable("salt", 8)
ON_TWO = {
    "add": "bvAdd",
    "sub": "bvSub",
    "mul": "bvMul",
    "and": "bvAnd",
    "or": "bvOr",
    "xor": "bvXor",
}
SHIFTS = {"shl": "bvShl", "lshr": "bvShr", "ashr": "bvSShr"}
TESTS = {"equal": "bvEq", "below": "bvult"}


class Theorem:
    def __init__(self, lifted: Lifted, contract_of: Callable[[Lifted], Contract]) -> None:
        self.lifted, self.contract, self.contract_of = lifted, contract_of(lifted), contract_of
        self.callees = {c.name: c for c in (contract_of(call.args[0]) for _, call in lifted.calls)}
        self.inputs = {name: variable(name, width) for name, width in self.contract.inputs.items()}
        self.spare: list[Node] = []  # the bits of a register above the number in it
        self.nodes: dict[Term, Node] = {}
        outputs = self.contract.outputs[:]
        if self.contract.signature.result == 1:  # a bool fills its byte
            outputs[-1] = extract(lifted.outputs[-1], 0, 8)
        for term in in_order(outputs, self._needs):
            self.nodes[term] = self._translated(term)
        self.outputs = [self._whole(output) for output in outputs]

    # ---- The machine code ----

    def _inputs_of(self, call: Term) -> list[Term]:
        """Those that the callee's C has."""
        callee, *inputs = call.args
        numbers = dict(zip(callee.numbers, inputs, strict=False))
        used = self.contract_of(callee).numbers
        return [extract(numbers[n], 0, max(p.width, 32)) for n, p in used.items()] + inputs[
            len(numbers) :
        ]

    def _needs(self, term: Term) -> list[Term]:
        if term.op == "result":
            return self._inputs_of(term.args[0])
        return [] if term.op == "extract" and term.args[0].op == "input" else operands_of(term)

    def _whole(self, term: Term) -> Node:
        if self.nodes[term].width < term.width:
            raise RefusalError("it uses more of a register than its callee returns")
        return self.nodes[term]

    def _translated(self, term: Term) -> Node:
        op, width = term.op, term.width
        if term.value is not None:
            return literal(term.value, width)
        if op == "input":
            return self._input(term, 0, width)
        if op == "extract":
            whole, low = term.args
            if whole.op == "input":
                return self._input(whole, low, width)
            return part(
                self.nodes[whole] if low + width <= self.nodes[whole].width else self._whole(whole),
                low,
                width,
            )
        if op == "result":
            return self._result(*term.args)
        if op in ("unknown", "address"):
            return self._number(term)
        operands = [self._whole(operand) for operand in operands_of(term)]
        a, b = operands[0], operands[-1]
        if op in ON_TWO:
            return node(ON_TWO[op], width, width, a, b)
        if op in SHIFTS:
            return node(SHIFTS[op], width, width - (op == "ashr"), a, node("bvToNat", 0, width, b))
        if op in TESTS:
            return node(
                "ite",
                1,
                word_type(1),
                node(TESTS[op], 0, a.width, a, b),
                literal(1, 1),
                literal(0, 1),
            )
        if op == "ite":
            return node("ite", width, word_type(width), _is_set(a), operands[1], b)
        if op == "sext":
            return node("bvSExt", width, width - a.width, a.width - 1, a)
        if op == "concat":
            return reduce(lambda low, high: beside(high, low), operands)
        return a if op == "revealed" else node(f"Lifted.{op}", width, SALT, *operands)

    def _input(self, word: Term, low: int, width: int) -> Node:
        buffer, offset = word.args
        for span in self.lifted.read:
            at = 8 * (offset - span.start) + low
            if self.lifted.buffers[span.argument] is buffer and 0 <= at <= 8 * span.size - width:
                return part(self.inputs[self.contract.name_of(span)], at, width)
        raise RefusalError("it depends on bytes that it did not load")

    def _number(self, term: Term) -> Node:
        for n, parameter in self.contract.numbers.items():
            if self.lifted.numbers[n] is term:
                value, width = self.inputs[f"number{n}"], parameter.width
                if width < 32:
                    value = (
                        node("bvSExt", 32, 32 - width, width - 1, value)
                        if parameter.is_signed
                        else beside(literal(0, 32 - width), value)
                    )
                if width < 64:
                    self.spare.append(variable(f"spare{n}", 32))
                    value = beside(self.spare[-1], value)
                return value
        raise RefusalError("it depends on a value that its C is not given")

    def _result(self, call: Term, number: int) -> Node:
        """What a callee returns may be narrower than its register."""
        callee = self.contract_of(call.args[0])
        if number >= len(callee.outputs):
            raise RefusalError("it uses a register that its callee does not return")
        width = callee.outputs[number].width
        result = node(
            f"Lifted.{callee.name}_{number}", width, SALT, *map(self._whole, self._inputs_of(call))
        )
        return beside(literal(0, 7), result) if width == 1 else result

    # ---- What SAW reads ----

    def parameters(self) -> list[Node]:
        """Those of the C's function in SAW: the arguments, and then memory from the last stated."""
        contract = self.contract
        numbers = [
            self.inputs.get(f"number{n}") or variable(f"unused{n}", parameter.width)
            for n, parameter in contract.parameters.items()
            if parameter.width and not isinstance(self.lifted.kinds.get(n), Term)
        ]
        spans = [self.inputs[contract.name_of(span)] for span in self.lifted.read]
        kept = [variable(name, 8 * span.size) for name, span in contract.kept.items()]
        return [*numbers, SALT, *(spans + kept)[::-1]]

    def order(self) -> list[int]:
        """That of the outputs in SAW: the result, and then memory from the last stated."""
        return list(range(len(self.outputs)))[::-1]

    def goal(self, marks: Mapping[Node, int]) -> str:
        """A mark changes no value, so these need no trust."""
        marked: dict[Node, Node] = {}
        for old in in_order(self.outputs, lambda item: item.operands):
            new = rebuilt(old, marked)
            marked[old] = (
                node("Lifted.mark", old.width, marks[old], old.width, new) if old in marks else new
            )
        rest, claims = node(EXTRACTED, 0, *self.parameters()), []
        for number in self.order():
            is_last, ours = number == self.order()[-1], marked[self.outputs[number]]
            theirs = rest if is_last else node("ProjL", 0, rest)
            if self.contract.outputs[number].width == 1:
                theirs = node("bvUExt", 8, 7, 1, theirs)
            claims.append(node("bvEq", 0, ours.width, theirs, ours))
            rest = node("ProjR", 0, rest)
        return text_of(
            [*self.parameters(), *self.spare], reduce(lambda a, b: node("and", 0, a, b), claims)
        )

    def declarations(self) -> str:
        lines = [
            f"primitive {name} : {kind};\n"
            for c in self.callees.values()
            for name, kind in c.primitives()
        ]
        return (HERE / "Lifted.sawcore").read_text() + "".join(lines)

    def script(self) -> str:
        """It needs `folder`."""
        function = self.lifted.function.name
        names = ", ".join(
            f'"{name}"' for callee in self.callees.values() for name, _ in callee.primitives()
        )
        lines = ['include "binary/judge.saw";']
        for name, callee in self.callees.items():
            lines.append(
                f'{name} <- llvm_unsafe_assume_spec m "{callee.lifted.function.name}" '
                f"{callee.assumed()};"
            )
        overrides = f"(concat doubles [{', '.join(self.callees)}])"
        lines.append(
            f'llvm_compositional_extract m "{function}" "extracted" {overrides} false '
            f"{self.contract.own()} (by_z3 [{names}]);"
        )
        return "\n".join([*lines, f'judge "{function}" extracted [{names}];', ""])

    def members(self) -> list[str]:
        """Whose C it needs, with its own first."""
        lifted, image = self.lifted, self.lifted.image
        kinds = [
            kind
            for c in (self.contract, *self.callees.values())
            for kind in c.lifted.kinds.values()
        ]
        tables = {
            image.member_at(kind.args[1])
            for kind in kinds
            if isinstance(kind, Term) and kind.op == "address"
        }
        others = {function.member for _, function in lifted.steps} | lifted.members | tables
        return [lifted.function.member, *sorted(others - {lifted.function.member})]


def _is_set(bit: Node) -> Node:
    if bit.head == "ite" and bit.items[2:] == (literal(1, 1), literal(0, 1)):
        assert isinstance(bit.items[1], Node)
        return bit.items[1]
    return same(bit, literal(1, 1))
