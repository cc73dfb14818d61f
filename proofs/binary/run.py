"""Runs machine code on terms. It takes both sides of an undecided branch, and joins them."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Protocol

from iced_x86 import FlowControl

from . import LeakError, RefusalError, system
from .cpu import Cpu
from .decode import RAX, RDI, RSI, RSP, Instruction, Word
from .flow import Block, Loop, parts_of
from .image import Image, Symbol
from .memory import Page, Stack
from .paths import Paths
from .scalar import CONDITIONS, holds
from .terms import FALSE, HIDDEN, STALE, Term, constant, revealed
from .vector import MEANINGS

UNDECIDED_ROUNDS = 40  # of one loop
DEEPEST_CALL = 40
RETURNED = -1 << 63  # where the paths of a function end


class Shortcuts(Protocol):
    def take(self, run: Run, cpu: Cpu, function: Symbol) -> bool:
        """Does all that a function does, if that is known, but for its `ret`."""


@dataclass(frozen=True)
class Setting:
    """`published` repeats to give the bytes that pv_publish marks. Without it they stay unknown."""

    image: Image
    tier: str
    shortcuts: Shortcuts
    published: bytes = b""


class Run:
    """One call. A function at `first_shortcut` calls deep or more may be run as a whole."""

    may_keep_inputs, is_only_counting = True, False

    def __init__(self, setting: Setting, first_shortcut: int) -> None:
        self.setting, self.image, self.first_shortcut = setting, setting.image, first_shortcut
        self.paths, self.depth, self.forks, self.at = Paths(), 0, 0, 0
        self.steps = Counter[
            tuple[Term, Symbol]
        ]()  # the instructions of each function on each path
        self.calls: list[
            tuple[Term, Term]
        ] = []  # each path, and a call on it that was run as a whole

    # ---- What a Cpu tells of ----

    def where(self) -> str:
        symbol = self.image.symbol_at(self.at)
        return f"{symbol.name}+{self.at - symbol.start:#x} in {symbol.member}.o"

    def require_public(self, term: Term, use: str) -> None:
        if term.sources:
            self.require_public_sources(term.sources, f"{use} at {self.where()}")

    def require_public_sources(self, sources: int, use: str) -> None:
        if sources & (HIDDEN | STALE) and not self.is_only_counting:
            raise LeakError(f"a secret reaches {use}")

    def take(self, given: Term) -> Term:
        return given

    def note_image(self, offset: int, cells: Page | None) -> None:
        pass

    def note_outside(self, name: str) -> None:
        """Before a call or an instruction whose answer is not a function of its arguments."""

    # ---- Calls ----

    def start(self, cpu: Cpu, function: Symbol) -> Cpu:
        """Runs a function to its return, and holds it to the calling convention."""
        before = cpu.under(cpu.path)
        return_address = cpu.load(cpu.general[RSP], 64)
        try:
            cpu = self._enter(cpu, function, return_address)
        except RefusalError as error:
            raise RefusalError(f"{error}, at {self.where()}") from None
        kept = [n for n in range(16) if n not in (*system.SCRATCH, RSP)]
        if (
            cpu.general[RSP] is not before.general[RSP] + 8
            or cpu.rounding is not before.rounding
            or any(cpu.general[n] is not before.general[n] for n in kept)
        ):
            raise RefusalError(f"{function.name} breaks the calling convention")
        return cpu

    def _function_at(self, target: Term) -> Symbol:
        self.require_public(target, "a jump")
        functions = self.image.functions
        if (
            target.op != "address"
            or target.args[2] is not self.image
            or target.args[1] not in functions
        ):
            raise RefusalError("it jumps to what is no function")
        return functions[int(target.args[1])]

    def _enter(self, cpu: Cpu, function: Symbol, return_address: Term) -> Cpu:
        if function.start < 0:
            if function.name == "getentropy":
                self.note_outside(function.name)
            system.call(cpu, function.name)
        elif self.depth < self.first_shortcut or not self.setting.shortcuts.take(
            self, cpu, function
        ):
            return self._follow(cpu, function, return_address)
        return self._leave(cpu, return_address)

    def _leave(self, cpu: Cpu, return_address: Term) -> Cpu:
        if cpu.pop() is not return_address:
            raise RefusalError("it returns to another place than it came from")
        return cpu

    def _follow(self, cpu: Cpu, function: Symbol, return_address: Term) -> Cpu:
        if self.depth > DEEPEST_CALL:
            raise RefusalError("its calls go too deep")
        if function.name == "pv_publish":
            self._publish(cpu)
        self.depth += 1
        waiting = {function.start: cpu}
        frames: set[Stack] = set()
        self._visit(
            parts_of(self.image, function.start), waiting, (function, return_address, frames)
        )
        self.depth -= 1
        cpu = waiting.pop(RETURNED)
        assert not waiting
        if frames - {cpu.stack_top()[0]}:
            cpu.spoil_stack()  # where an aligned frame lay is not known
        if function.name == "pv_verdict":
            cpu.put(Word(RAX, 8), revealed(cpu.get(Word(RAX, 8))))
        return cpu

    def _publish(self, cpu: Cpu) -> None:
        pointer, size, sample = (
            cpu.get(Word(RDI)),
            system.known(cpu, Word(RSI)),
            self.setting.published,
        )
        self.note_outside("pv_publish")
        value = revealed(cpu.load(pointer, 8 * size))
        if sample:
            value = constant(int.from_bytes(sample * size, "little"), 8 * size)
        cpu.store_cells(pointer, value.cells)

    # ---- Blocks ----

    def _visit(
        self,
        parts: list[Block | Loop],
        waiting: dict[int, Cpu],
        call: tuple[Symbol, Term, set[Stack]],
    ) -> None:
        for part in parts:
            if isinstance(part, Loop):
                undecided = 0
                while not part.starts.isdisjoint(waiting):
                    forks = self.forks
                    self._visit(part.parts, waiting, call)
                    undecided += self.forks > forks
                    if undecided > UNDECIDED_ROUNDS:
                        raise RefusalError("a loop's end is not known")
            elif part.start in waiting:
                for start, cpu in self._step(part, waiting.pop(part.start), *call):
                    if start in waiting:
                        waiting[start].absorb(cpu, self.may_keep_inputs)
                    else:
                        waiting[start] = cpu

    def _step(
        self, block: Block, cpu: Cpu, function: Symbol, back: Term, frames: set[Stack]
    ) -> list[tuple[int, Cpu]]:
        """Runs a block. Gives the state at each block that can come next."""
        if not block.raw:
            return self._hand_over(cpu, self.image.functions[block.start], back)
        self.steps[cpu.path, function] += len(block.raw)
        self.at = block.start
        for instruction in block.instructions:
            self.at, name = instruction.raw.ip, instruction.name
            if meaning := MEANINGS.get(name):
                meaning(cpu, instruction)
                if name == "and":
                    frames.add(cpu.stack_top()[0])
            elif name == "call":
                target, after = (
                    self._target(cpu, instruction),
                    self.image.at(instruction.raw.next_ip),
                )
                cpu.push(after)
                cpu = self._enter(cpu, target, after)
            elif name in ("cpuid", "xgetbv"):
                self.note_outside(name)
                system.answer(cpu, name, self.setting.tier)
            elif name == "ret" and not instruction.operands:
                return [(RETURNED, self._leave(cpu, back))]
            elif instruction.raw.flow_control == FlowControl.INDIRECT_BRANCH:
                return self._hand_over(cpu, self._target(cpu, instruction), back)
            elif name[0] == "j" and name[1:] in CONDITIONS:
                return self._branch(cpu, holds(cpu, name[1:]), *block.successors)
            elif name != "jmp":
                raise RefusalError(f"the instruction {name} has no model")
        return [(block.successors[0], cpu)]

    def _hand_over(self, cpu: Cpu, function: Symbol, back: Term) -> list[tuple[int, Cpu]]:
        """A function that is jumped to takes over the frame's place, and is a callee like any."""
        return [(RETURNED, self._enter(cpu, function, back))]

    def _target(self, cpu: Cpu, instruction: Instruction) -> Symbol:
        direct = self.image.at(instruction.raw.near_branch_target)
        return self._function_at(
            cpu.get(instruction.operands[0]) if instruction.operands else direct
        )

    def _branch(self, cpu: Cpu, condition: Term, taken: int, passed: int) -> list[tuple[int, Cpu]]:
        if condition.value is not None:
            return [(taken if condition.value else passed, cpu)]
        self.require_public(condition, "a branch")
        yes, no = (self.paths.plain(cpu.path & side) for side in (condition, ~condition))
        if FALSE in (yes, no):
            return [(taken if no is FALSE else passed, cpu)]
        self.forks += 1
        return [(taken, cpu.under(yes)), (passed, cpu.under(no))]
