"""Lifts a function once for each shape of its arguments, so that its callers need not run it again.

A shape says which arguments are known numbers, which are pointers, and which of those overlap. All
that the pointers lead to is unknown. A function that needs more than that is run within its caller.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations, groupby

from . import LeakError, RefusalError, memory
from .cpu import JUNK_FLAGS, Cpu
from .decode import RAX, RSP, Word
from .image import WRITABLE, Image, Symbol
from .memory import JUNK_PAGE, Buffer, Page, Region, Stack
from .run import Run
from .system import ARGUMENTS, JUNK_VECTOR, SCRATCH
from .terms import (
    FIRST_ARGUMENT,
    HIDDEN,
    JUNK,
    PLACE,
    SOME_JUNK,
    Term,
    concat,
    extract,
    made,
    parts_of,
    sources_of,
    unknown,
)

SMALLEST = 80  # instructions. Less is not worth a theorem of its own.
Overlaps = dict[int, tuple[int, int]]  # an argument points so far into the buffer of another


@dataclass(frozen=True)
class Span:
    """Bytes of the buffer that an argument points to."""

    argument: int
    start: int
    size: int


def spans_of(argument: int, offsets: set[int]) -> list[Span]:
    runs = (
        [at for _, at in run]
        for _, run in groupby(enumerate(sorted(offsets)), lambda p: p[1] - p[0])
    )
    return [Span(argument, run[0], len(run)) for run in runs]


def _kind(image: Image, value: Term) -> Term | str:
    """A number is itself, and so is a pointer to code, to a table of pointers or to a variable."""
    if value.op != "address" or not value.args[2]:
        return "unknown" if value.value is None else value
    return (
        value
        if value.args[2] is image and image.section_at(value.args[1]) != ".rodata"
        else "pointer"
    )


def _peek(cpu: Cpu, register: int) -> Term:
    value = cpu.general[register]
    held: Term = value.args[1] if value.op == "given" else cpu.get(Word(register))
    return held


@dataclass(eq=False)
class Lifted(Run):
    """A function on one shape. Its outputs are the spans that it writes, and then RAX."""

    function: Symbol
    overlaps: Overlaps
    kinds: dict[int, Term | str] = field(default_factory=dict)  # of the arguments that it used
    buffers: dict[int, Buffer] = field(default_factory=dict)
    numbers: dict[int, Term] = field(default_factory=dict)  # its unknown arguments
    variables: dict[int, Page] = field(default_factory=dict)  # what it read of the library's
    members: set[str] = field(default_factory=set)  # whose constants it read
    publics: dict[int, str] = field(
        default_factory=dict
    )  # sources that must not be secret, and why
    refusal: str = ""

    @property
    def is_public(self) -> bool:
        return self.function.name.startswith("provec_")

    def lift(self, caller: Run, cpu: Cpu) -> None:
        Run.__init__(self, caller.setting, 1)
        # An output that may be stale would count as secret even in a caller that knows better.
        self.may_keep_inputs = self.is_public
        image, (frame, top) = self.image, cpu.stack_top()
        self.stack = Stack((frame.residue + top) % 16, JUNK_PAGE, 8)
        self.first_pages = {key: page for key, page in cpu.pages.items() if key[0] is image}
        own = Cpu(self, self.stack, dict(self.first_pages), JUNK)
        memory.write(own.pages, self.stack, 0, unknown(64, PLACE).cells)
        self.rounding = cpu.rounding.value
        if self.rounding is not None:
            own.rounding = cpu.rounding
        self.given = [_peek(cpu, register) for register in ARGUMENTS]
        self.offered = [_kind(image, value) for value in self.given]
        for argument in sorted(range(len(ARGUMENTS)), key=self.overlaps.__contains__):
            own.general[ARGUMENTS[argument]] = Term(
                "given", 64, (argument, self._stand_in(argument)), JUNK
            )
        before = own.under(own.path)
        try:
            self._finish(before, self.start(own, self.function))
        except (RefusalError, LeakError) as error:
            self.refusal = str(error)

    def _stand_in(self, argument: int) -> Term:
        kind, sources = self.offered[argument], FIRST_ARGUMENT << argument
        if argument in self.overlaps:
            other, offset = self.overlaps[argument]
            return self.buffers[other].at(offset)
        if kind == "pointer":
            _, offset, region = self.given[argument].args
            residue = (region.residue + offset) % region.alignment
            self.buffers[argument] = Buffer(
                f"argument {argument}", region.alignment, residue, sources
            )
            return self.buffers[argument].at(0)
        return (
            kind
            if isinstance(kind, Term)
            else self.numbers.setdefault(argument, unknown(64, sources))
        )

    def _finish(self, before: Cpu, after: Cpu) -> None:
        self.written = [
            span for n, buffer in self.buffers.items() for span in spans_of(n, buffer.outputs)
        ]
        self.outputs = [
            after.load(self.buffers[s.argument].at(s.start), 8 * s.size) for s in self.written
        ]
        self.read = [
            span for n, buffer in self.buffers.items() for span in spans_of(n, buffer.inputs)
        ]
        self.numbers = {n: term for n, term in self.numbers.items() if n in self.kinds}
        self.size = self.steps.total() + sum(call.args[0].size for _, call in self.calls)
        if sources_of(self.outputs) & PLACE:
            raise RefusalError("an output depends on an address")
        result = after.general[RAX]
        self.outputs.append(SOME_JUNK if result.sources & PLACE else result)
        is_slight = self.size < SMALLEST or all(map(_is_moved, self.outputs))
        if is_slight and not self.is_public:
            raise RefusalError("it does too little")
        self.spoiled = [n for n in SCRATCH if after.general[n] is not before.general[n]]
        self.spoiled_masks = [n for n in range(8) if after.masks[n] is not before.masks[n]]
        self.spoils_exceptions = after.exceptions is not before.exceptions
        self.kept_words = [
            [at for at in range(8) if new[at] is old[at]]
            for new, old in zip(after.vectors, before.vectors, strict=True)
        ]

    # ---- What its own run tells of ----

    def require_public_sources(self, sources: int, use: str) -> None:
        super().require_public_sources(sources, use)
        self.publics.setdefault(sources, use)

    def take(self, given: Term) -> Term:
        if given.op != "given":
            return given
        argument, value = given.args
        for used in (argument, self.overlaps.get(argument, (argument, 0))[0]):
            self.kinds[used] = self.offered[used]
        assert isinstance(value, Term)
        return value

    def note_image(self, offset: int, cells: Page | None) -> None:
        if cells is None:
            raise RefusalError("it changes a variable")
        if self.image.section_at(offset) in WRITABLE:
            self.variables[offset] = max(cells, self.variables.get(offset, ()), key=len)
        symbol = self.image.symbol_at(offset)
        if offset < symbol.start + symbol.size:
            self.members.add(symbol.member)

    def note_outside(self, name: str) -> None:
        raise RefusalError(f"it uses {name}")

    # ---- Its calls ----

    def _starts(self, cpu: Cpu) -> list[tuple[Region, Term]]:
        """Its regions, each with the caller's pointer to it."""
        buffers = [
            (buffer, _peek(cpu, ARGUMENTS[n]))
            for n, buffer in self.buffers.items()
            if n in self.kinds
        ]
        return [(self.stack, cpu.general[RSP]), *buffers]

    def fits(self, cpu: Cpu) -> bool:
        return (
            self.rounding == cpu.rounding.value
            and all(
                _kind(self.image, _peek(cpu, ARGUMENTS[n])) == kind
                for n, kind in self.kinds.items()
            )
            and all(
                memory.read(cpu.pages, self.image, at, len(cells)) == cells
                for at, cells in self.variables.items()
            )
            and all(
                start.args[2].alignment >= own.relied
                and (start.args[2].residue + start.args[1] - own.residue) % own.relied == 0
                for own, start in self._starts(cpu)
            )
        )

    def extent(self, argument: int) -> int:
        return max(
            (s.start + s.size for s in self.read + self.written if s.argument == argument),
            default=0,
        )

    def overlap(self, cpu: Cpu) -> tuple[int, int, int] | None:
        """Two arguments that it takes to be apart and that are not, and the gap between them."""
        starts = [(_peek(cpu, ARGUMENTS[n]).args, n) for n in self.buffers if self.extent(n)]
        for ((_, low, region), a), ((_, high, other), b) in combinations(
            sorted(starts, key=lambda s: s[0][1]), 2
        ):
            is_written = self.buffers[a].outputs or self.buffers[b].outputs
            if is_written and region.home is other.home and high < low + self.extent(a):
                if region is not other:
                    raise RefusalError("two frames overlap")
                return a, b, high - low
        return None

    def apply(self, run: Run, cpu: Cpu) -> bool:
        """Declines a pointer among its inputs, and known bytes, which may decide a length."""
        values = {n: cpu.get(Word(ARGUMENTS[n])) for n in self.kinds}
        for span in self.read + self.written:
            cpu.place(values[span.argument] + span.start, span.size, red_zone=0)
        inputs = [values[n] for n in self.numbers]
        inputs += [
            cpu.load(values[span.argument] + span.start, 8 * span.size) for span in self.read
        ]
        if any(part.op == "address" for term in inputs for part in parts_of(term)):
            return False
        is_known = all(term.value is not None for term in inputs[len(self.numbers) :])
        if is_known and not (isinstance(run, Lifted) or self.is_public):
            return False
        for own, start in self._starts(cpu):
            start.args[2].remainder(start.args[1], own.relied)
        for at, cells in self.variables.items():
            cpu.load_cells(self.image.at(at), len(cells))
        owners = [*self.numbers, *(span.argument for span in self.read)]

        def translated(sources: int) -> int:
            used = (
                term
                for n, term in zip(owners, inputs, strict=True)
                if sources & FIRST_ARGUMENT << n
            )
            return sources & HIDDEN | sources_of(used)

        for sources, use in self.publics.items():
            run.require_public_sources(translated(sources), use)
        call = made("call", 0, (self, *inputs), 0)
        run.calls.append((cpu.path, call))
        *results, returned = [
            _result(made("result", output.width, (call, n), translated(output.sources)), output)
            for n, output in enumerate(self.outputs)
        ]
        for span, result in zip(self.written, results, strict=True):
            cpu.store_cells(values[span.argument] + span.start, result.cells)
        self._spoil(cpu, returned)
        return True

    def _spoil(self, cpu: Cpu, returned: Term) -> None:
        cpu.spoil_stack(-self.stack.deepest)
        for number in self.spoiled:
            cpu.general[number] = returned if number == RAX else SOME_JUNK
        for number in self.spoiled_masks:
            cpu.masks[number] = SOME_JUNK
        for number, kept in enumerate(self.kept_words):
            if len(kept) < 8:
                old = cpu.vectors[number]
                cpu.vectors[number] = (
                    tuple([old[at] if at in kept else SOME_JUNK for at in range(8)])
                    if kept
                    else JUNK_VECTOR
                )
        if self.spoils_exceptions:
            cpu.exceptions = extract(SOME_JUNK, 0, 6)
        cpu.flags = JUNK_FLAGS


def _is_moved(term: Term) -> bool:
    if term.op in ("concat", "extract"):
        return all(_is_moved(arg) for arg in term.args if isinstance(arg, Term))
    return term.op in ("constant", "input", "unknown")


def pieces_of(output: Term) -> list[tuple[int, int, Term | None]]:
    """Each from its lowest bit, with its width, and with its value if it is a constant of 32 bits
    or more. Callers may need such a one, as a length or a status."""
    pieces: list[tuple[int, int, Term | None]] = []
    low = 0
    for part in parts_of(output):
        if part.value is not None and part.width >= 32 and low % 8 == part.width % 8 == 0:
            pieces.append((low, part.width, part))
        elif pieces and not pieces[-1][2]:
            pieces[-1] = (pieces[-1][0], pieces[-1][1] + part.width, None)
        else:
            pieces.append((low, part.width, None))
        low += part.width
    return pieces


def _result(result: Term, output: Term) -> Term:
    return concat([known or extract(result, low, width) for low, width, known in pieces_of(output)])


class Lifter:
    def __init__(self) -> None:
        self.lifted: dict[Symbol, list[Lifted]] = defaultdict(list)

    def take(self, run: Run, cpu: Cpu, function: Symbol) -> bool:
        # A compiler's clone has other arguments than its C, and a mark must be seen.
        if "." in function.name or function.name in ("pv_verdict", "pv_publish"):
            return False
        overlaps: Overlaps = {}
        while not (lifted := self._lifted(run, cpu, function, overlaps)).refusal:
            if not (found := lifted.overlap(cpu)):
                return lifted.apply(run, cpu)
            first, second, gap = found
            moved = {n: (first, at + gap) for n, (owner, at) in overlaps.items() if owner == second}
            overlaps = overlaps | moved | {second: (first, gap)}
        return False

    def _lifted(self, run: Run, cpu: Cpu, function: Symbol, overlaps: Overlaps) -> Lifted:
        for lifted in self.lifted[function]:
            if lifted.overlaps == overlaps and lifted.fits(cpu):
                return lifted
        lifted = Lifted(function, overlaps)
        lifted.lift(run, cpu)
        self.lifted[function].append(lifted)
        return lifted
