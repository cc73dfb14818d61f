"""The registers and the memory along one path, and how an instruction reads and writes them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from typing import Protocol

from . import RefusalError, memory
from .decode import RSP, Instruction, Mask, Memory, Operand, Vector, Word
from .image import Image
from .memory import Page, Pages, Region, Stack
from .paths import Paths
from .terms import (
    SOME_JUNK,
    TRUE,
    ZERO,
    Term,
    concat,
    constant,
    extract,
    from_cells,
    ite,
    unknown,
    widened,
)

RED_ZONE = 128
Flag = Callable[[], Term]  # most are never looked at
Flags = tuple[Flag, Flag, Flag, Flag]  # carry, zero, sign, overflow
CANARY = constant(0x5CA1AB1E, 64)  # at fs:0x28, for -fstack-protector


def undefined() -> Term:
    return extract(SOME_JUNK, 0, 1)


JUNK_FLAGS: Flags = (undefined, undefined, undefined, undefined)


class Observer(Protocol):
    image: Image
    paths: Paths
    is_only_counting: (
        bool  # it proves nothing, so it may load from an unknown address, and branch on anything
    )

    def require_public(self, term: Term, use: str) -> None: ...

    def take(self, given: Term) -> Term:
        """The value of an argument's register, which the code is about to use."""

    def note_image(self, offset: int, cells: Page | None) -> None:
        """A load from the library itself, or with None a store."""


def split(words: Sequence[Term], width: int) -> list[Term]:
    """Words as lanes of at most 64 bits."""
    return [extract(word, low, width) for word in words for low in range(0, word.width, width)]


def joined(lanes: Sequence[Term]) -> list[Term]:
    """Lanes as words. The last may be short."""
    step = 64 // lanes[0].width
    words = (
        list(lanes)
        if step == 1
        else [concat(lanes[i : i + step]) for i in range(0, len(lanes), step)]
    )
    for word in words if step == 2 else ():
        word.is_patchy |= (word.op, word.width) == ("concat", 64)
    return words


class Cpu:
    """It starts with registers that all differ, and that depend on `sources`."""

    def __init__(self, observer: Observer, stack: Stack, pages: Pages, sources: int) -> None:
        self.observer, self.pages, self.path = observer, pages, TRUE
        self.general = [stack.at(0) if n == RSP else unknown(64, sources) for n in range(16)]
        self.vectors = [tuple([unknown(64, sources) for _ in range(8)]) for _ in range(32)]
        self.masks = [unknown(64, sources) for _ in range(8)]
        self.exceptions, self.rounding = unknown(6, sources), unknown(26, sources)  # MXCSR
        self.flags = JUNK_FLAGS

    # ---- Paths ----

    def under(self, path: Term) -> Cpu:
        other = copy(self)
        other.path, other.pages = path, dict(self.pages)
        other.general, other.vectors, other.masks = self.general[:], self.vectors[:], self.masks[:]
        return other

    def absorb(self, other: Cpu, may_keep_inputs: bool) -> None:
        """Becomes the state of both paths."""
        condition, take = self.path, self.observer.take

        def either(mine: Sequence[Term], theirs: Sequence[Term]) -> list[Term]:
            return [
                a if a is b else ite(condition, take(a), take(b))
                for a, b in zip(mine, theirs, strict=True)
            ]

        def lazily(mine: Flag, theirs: Flag) -> Flag:
            return lambda: ite(condition, mine(), theirs())

        self.general, self.masks = (
            either(self.general, other.general),
            either(self.masks, other.masks),
        )
        self.vectors = [
            a if a is b else tuple(either(a, b))
            for a, b in zip(self.vectors, other.vectors, strict=True)
        ]
        self.exceptions = ite(condition, self.exceptions, other.exceptions)
        self.rounding = ite(condition, self.rounding, other.rounding)
        carry, zero, sign, overflow = map(lazily, self.flags, other.flags)
        self.flags = (carry, zero, sign, overflow)
        self.pages = memory.merge(condition, self.pages, other.pages, may_keep_inputs)
        self.path = self.observer.paths.plain(self.path | other.path)

    def _settled(self, term: Term) -> Term:
        if term.op == "concat":
            return concat([self._settled(part) for part in term.args])
        return self.observer.paths.settled(term, self.path)

    # ---- Memory ----

    def place(self, pointer: Term, size: int, red_zone: int = RED_ZONE) -> tuple[Region, int]:
        if pointer.op != "address" or not pointer.args[2]:
            self.observer.require_public(pointer, "an address")
            raise RefusalError("it uses an address that is not known")
        _, offset, region = pointer.args
        if isinstance(region, Stack):
            frame, floor = self.stack_top()
            floor -= red_zone
            while frame is not region and frame.parent:
                frame, floor = frame.parent, frame.parent_floor
            if frame is not region or offset < floor or offset + size > region.ceiling:
                raise RefusalError("it leaves its part of the stack")
        return region, offset

    def stack_top(self) -> tuple[Stack, int]:
        top = self.general[RSP]
        if top.op != "address" or not isinstance(top.args[2], Stack):
            raise RefusalError("it loses its stack pointer")
        return top.args[2], top.args[1]

    def spoil_stack(self, depth: int = 0) -> None:
        """Leaves junk beneath the stack pointer: this far down, and as far as anything has been."""
        frame, top = self.stack_top()
        frame.bottom.deepest = deepest = min(frame.bottom.deepest, top - depth)
        memory.spoil(self.pages, frame, deepest, top - deepest)

    def _is_passed_over(self, pointer: Term) -> bool:
        return pointer.op != "address" and self.observer.is_only_counting

    def load_cells(self, pointer: Term, size: int) -> Page:
        if self._is_passed_over(pointer):
            return unknown(8 * size, 0).cells
        region, offset = self.place(pointer, size)
        cells = memory.read(self.pages, region, offset, size)
        region.note_load(offset, cells)
        if region is self.observer.image:
            self.observer.note_image(offset, cells)
        return cells

    def store_cells(self, pointer: Term, cells: Page) -> None:
        region, offset = self.place(pointer, len(cells))
        region.note_store(offset, len(cells))
        if region is self.observer.image:
            self.observer.note_image(offset, None)
        memory.write(self.pages, region, offset, cells)

    def assembled(self, cells: Page) -> Term:
        term = from_cells(cells)
        return term if self.path is TRUE else self._settled(term)

    def load(self, pointer: Term, width: int) -> Term:
        return self.assembled(self.load_cells(pointer, width // 8))

    def address(self, operand: Memory) -> Term:
        if operand.segment:
            return self._in_segment(operand)
        total = self.get(operand.base) if operand.base else ZERO
        if isinstance(operand.index, Word):
            total += self.get(operand.index) * operand.scale
        total += operand.offset
        if operand.alignment > 1 and not self._is_passed_over(total):
            self.require_aligned(total, operand.alignment)
        return total

    def _in_segment(self, operand: Memory) -> Term:
        if operand.segment != "image" or operand.offset % operand.alignment:
            raise RefusalError("it uses memory that has no model")
        return self.observer.image.at(operand.offset)

    def require_aligned(self, pointer: Term, alignment: int) -> None:
        region, offset = self.place(pointer, alignment)
        if region.remainder(offset, alignment):
            raise RefusalError("an access is not aligned")

    def push(self, value: Term) -> None:
        self.general[RSP] -= 8
        self.store_cells(self.general[RSP], value.cells)

    def pop(self) -> Term:
        value = self.load(self.general[RSP], 64)
        self.general[RSP] += 8
        return value

    # ---- Operands of at most 64 bits ----

    def get(self, operand: Operand) -> Term:
        if type(operand) is Word:
            whole = self.general[operand.number]
            if whole.op == "given":
                whole = self.observer.take(whole)
            part = whole if operand.width == 64 else extract(whole, operand.low, operand.width)
            return part if self.path is TRUE or part.value is not None else self._settled(part)
        if isinstance(operand, Term):
            return operand
        if isinstance(operand, Memory):
            if (operand.segment, operand.offset, operand.base, operand.index) == (
                "thread",
                0x28,
                None,
                None,
            ):
                return extract(CANARY, 0, operand.width)
            return self.load(self.address(operand), operand.width)
        return (
            self.masks[operand.number]
            if isinstance(operand, Mask)
            else self.vectors[operand.number][0]
        )

    def put(self, operand: Operand, value: Term) -> None:
        if isinstance(operand, Memory):
            self.store_cells(self.address(operand), value.cells)
        elif isinstance(operand, Mask):
            self.masks[operand.number] = widened(value, 64)
        elif isinstance(operand, Word) and operand.width >= 32:
            self.general[operand.number] = widened(value, 64)
        else:
            assert isinstance(operand, Word)
            old, high = self.general[operand.number], operand.low + operand.width
            old = SOME_JUNK if old.op == "given" else old  # an argument is not needed for that
            beneath = [extract(old, 0, operand.low)] if operand.low else []
            self.general[operand.number] = concat([*beneath, value, extract(old, high, 64 - high)])

    # ---- Vectors ----

    def lanes(self, operand: Operand, width: int) -> list[Term]:
        if isinstance(operand, Vector):
            words = list(self.vectors[operand.number][: operand.width // 64])
        elif isinstance(operand, Memory):
            cells = self.load_cells(self.address(operand), operand.width // 8) * operand.copies
            words = [self.assembled(cells[at : at + 8]) for at in range(0, len(cells), 8)]
        else:
            words = [self.get(operand)]
        return words if width == 64 else split(words, width)

    def mask_bits(self, instruction: Instruction, count: int) -> list[Term]:
        bits = extract(self.masks[instruction.mask], 0, count)
        if any(isinstance(operand, Memory) for operand in instruction.operands):
            self.observer.require_public(bits, "the mask of a memory access")
        return split([bits], 1)

    def put_lanes(
        self, instruction: Instruction, lanes: Sequence[Term], is_masked: bool = True
    ) -> None:
        """To the first operand. Zeros fill what the lanes leave of a register."""
        target, width = instruction.operands[0], lanes[0].width
        if instruction.mask and is_masked:
            bits = self.mask_bits(instruction, len(lanes))
            old = (
                [constant(0, width)] * len(lanes)
                if instruction.zeroes
                else self.lanes(target, width)
            )
            lanes = [ite(bit, new, kept) for bit, new, kept in zip(bits, lanes, old, strict=False)]
        words = joined(lanes)
        if isinstance(target, Vector):
            rest = self.vectors[target.number][2:] if instruction.is_legacy else (ZERO,) * 6
            filled = (*words[:-1], widened(words[-1], 64), ZERO)
            self.vectors[target.number] = (
                filled[:2] + rest if len(words) <= 2 else (*words, *rest)[:8]
            )
        else:
            assert isinstance(target, Memory)
            self.store_cells(
                self.address(target), tuple([cell for word in words for cell in word.cells])
            )
