"""The contract of a lifted function's C: which memory it gets, and which it must leave alone.

With fresh outputs it gives SAW the function that the C computes. With opaque ones it stands for
that function in the proofs of its callers.
"""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from . import RefusalError, memory
from .lift import Lifted, Span, pieces_of, spans_of
from .source import Parameter, Sources
from .terms import Term, extract, from_cells

MOST_BYTES = 64 * 1024


@dataclass(frozen=True)
class Piece:
    """Of an output: `width` bits from `low` on, with their value if that is constant."""

    low: int
    width: int
    value: int | None


class Contract:
    def __init__(self, lifted: Lifted, sources: Sources) -> None:
        signature = sources.signature(lifted.function.member, lifted.function.name)
        self.lifted, self.signature, self.parameters = (
            lifted,
            signature,
            dict(enumerate(signature.parameters)),
        )
        symbols = map(lifted.image.symbol_at, sorted(lifted.variables))
        self.variables = [
            symbol for symbol in symbols if sources.is_variable(symbol.member, symbol.name)
        ]
        if len(self.parameters) > 6:
            raise RefusalError("it takes arguments on the stack")
        if sum(span.size for span in lifted.read + lifted.written) > MOST_BYTES:
            raise RefusalError("it has more memory than SAW can follow")
        # One of no bytes is for a pointer that is only tested or passed on, which must be valid.
        pointers = {n for n, parameter in self.parameters.items() if not parameter.width}
        self.buffers = [
            n for n in lifted.buffers if lifted.extent(n) or n in pointers & set(lifted.kinds)
        ]
        # The machine's inputs that the C has too. A short number comes extended to 32 bits.
        self.numbers = {
            n: self.parameters[n]
            for n in lifted.numbers
            if self.parameters.get(n, Parameter(0)).width
        }
        self.inputs = {f"number{n}": parameter.width for n, parameter in self.numbers.items()}
        self.inputs |= {self.name_of(span): 8 * span.size for span in lifted.read}
        self.outputs = [
            *lifted.outputs[:-1],
            *([extract(lifted.outputs[-1], 0, signature.result)] if signature.result else []),
        ]
        self.kept = {f"kept{s.argument}_{s.start}": s for n in self.buffers for s in self._holes(n)}
        text = self._text(lambda n, piece: "", is_own=False)
        self.name = "g" + hashlib.sha256(f"{lifted.function}{text}".encode()).hexdigest()[:12]

    @staticmethod
    def name_of(span: Span) -> str:
        return f"bytes{span.argument}_{span.start}"

    def _loaded(self, argument: int) -> set[int]:
        """The C loads a vector or a number whole. Machine code may take just a part."""
        layout = self._parameter(argument, 0).pointee
        units = {layout.around(offset) for offset in self.lifted.buffers[argument].inputs}
        return {offset for unit in units for offset in unit}

    def _extent(self, argument: int) -> int:
        return max(self.lifted.extent(argument), max(self._loaded(argument), default=-1) + 1)

    def _holes(self, argument: int) -> list[Span]:
        """What the C gets and the machine code does not read: the rest of what the C loads, and
        all that it skips in a buffer that it writes to."""
        buffer = self.lifted.buffers[argument]
        skipped = set(range(self._extent(argument))) - buffer.outputs if buffer.outputs else set()
        return spans_of(argument, (skipped | self._loaded(argument)) - buffer.inputs)

    # ---- As text ----

    def own(self) -> str:
        return self._text(None, is_own=True)

    def assumed(self) -> str:
        bound = "".join(
            f" ({name} : Vec {width} Bool)" for name, width in {"s": 8, **self.inputs}.items()
        )
        arguments = " ".join(self._extended(name) for name in self.inputs)

        def opaque(number: int, piece: Piece) -> str:
            whole, width = f"{self.name}_{number} s {arguments}", self.outputs[number].width
            if piece.width < width:
                above = width - piece.low - piece.width
                whole = f"slice Bool {above} {piece.width} {piece.low} ({whole})"
            return f'(opaque "\\\\{bound} -> {whole}" [{", ".join(self.inputs)}])'

        return self._text(opaque, is_own=False)

    def primitives(self) -> Iterator[tuple[str, str]]:
        """The name and the type of each opaque output."""
        widths = [
            8,
            *(max(width, 32) if name[0] == "n" else width for name, width in self.inputs.items()),
        ]
        for number, output in enumerate(self.outputs):
            yield (
                f"{self.name}_{number}",
                " -> ".join(f"Vec {width} Bool" for width in (*widths, output.width)),
            )

    def _extended(self, name: str) -> str:
        width = self.inputs[name]
        if name[0] != "n" or width >= 32:
            return name
        is_signed = self.numbers[int(name.removeprefix("number"))].is_signed
        return f"({'bvSExt' if is_signed else 'bvUExt'} {32 - width} {width - is_signed} {name})"

    def _text(self, opaque: Callable[[int, Piece], str] | None, is_own: bool) -> str:
        lifted, variables = self.lifted, self._variables()
        lines = [f'{name} <- word "{name}" {width};' for name, width in self.inputs.items()]
        lines += [f'{name} <- word "{name}" {8 * span.size};' for name, span in self.kept.items()]
        for n in self.buffers:
            alloc = (
                "llvm_alloc_aligned" if lifted.buffers[n].outputs else "llvm_alloc_readonly_aligned"
            )
            lines.append(
                f"buffer{n} <- {alloc} {self._parameter(n, 0).pointee.alignment} "
                f"(bytes {self._extent(n)});"
            )
        given = {self.name_of(span): span for span in lifted.read} | self.kept
        lines += [
            f"holds buffer{span.argument} {span.start} (llvm_term {name});"
            for name, span in given.items()
        ]
        lines += [f'llvm_alloc_global "{name}";' for name in variables]
        lines += variables.values()
        if is_own:
            lines += ['llvm_alloc_global "salt";', 'global "salt" (llvm_term salt);']
        unused = [n for n in self.parameters if self._argument(n) is None]
        for n in unused:
            width = self.parameters[n].width
            lines.append(
                f'unused{n} <- word "unused{n}" {width};'
                if width
                else f"unused{n} <- llvm_fresh_pointer (llvm_int 8);"
            )
        arguments = (
            self._argument(n) or "llvm_term " * bool(p.width) + f"unused{n}"
            for n, p in self.parameters.items()
        )
        lines.append(f"llvm_execute_func [{', '.join(arguments)}];")
        lines += [*variables.values(), *self._unchanged(given)]

        for number, output in enumerate(self.outputs):
            span = lifted.written[number] if number < len(lifted.written) else None
            if not opaque:
                lines.append(f'output{number} <- word "output{number}" {output.width};')
            for piece in self.pieces(number) if opaque else [Piece(0, output.width, None)]:
                value = opaque(number, piece) if opaque else f"(llvm_term output{number})"
                value = value if piece.value is None else f'(literal "{piece.width} {piece.value}")'
                lines.append(
                    f"holds buffer{span.argument} {span.start + piece.low // 8} {value};"
                    if span
                    else f"llvm_return {value};"
                )
        return "do {" + "".join(f"\n  {line}" for line in lines) + "\n}"

    def pieces(self, number: int) -> list[Piece]:
        output = self.outputs[number]
        if number == len(self.lifted.written):
            return [Piece(0, output.width, output.value)]
        return [
            Piece(low, width, known.value if known else None)
            for low, width, known in pieces_of(output)
        ]

    def _unchanged(self, given: dict[str, Span]) -> Iterator[str]:
        """All that a writable buffer held and that is no output."""
        for name, span in given.items():
            outputs = self.lifted.buffers[span.argument].outputs
            offsets = set(range(span.start, span.start + span.size)) - outputs
            for kept in spans_of(span.argument, offsets) if outputs else ():
                low, width = 8 * (kept.start - span.start), 8 * kept.size
                cut = f"slice Bool {8 * span.size - low - width} {width} {low} x"
                piece = f'term_apply (core "\\\\(x : Vec {8 * span.size} Bool) -> {cut}") [{name}]'
                yield f"holds buffer{span.argument} {kept.start} (llvm_term ({piece}));"

    def _parameter(self, number: int, width: int | None) -> Parameter:
        """A width of 0 asks for a pointer, and None for a number."""
        parameter = self.parameters.get(number)
        if not parameter or (parameter.width == 0) != (width == 0):
            raise RefusalError("its arguments are not those of its C")
        return parameter

    def _argument(self, number: int) -> str | None:
        """None if the machine code does not use it."""
        kind, width = self.lifted.kinds.get(number), self.parameters[number].width
        if isinstance(kind, Term) and kind.value is not None:
            if width or kind.value == 0:
                return f'literal "{width} {kind.value % (1 << width)}"' if width else "llvm_null"
        elif isinstance(kind, Term):
            self._parameter(number, 0)
            symbol = self.lifted.image.symbol_at(kind.args[1])
            if symbol.start != kind.args[1]:
                raise RefusalError("it takes a pointer into a table")
            return f'llvm_global "{symbol.name}"'
        owner, offset = self.lifted.overlaps.get(number, (number, 0))
        if kind == "pointer" and owner in self.buffers:
            self._parameter(number, 0)
            return f"llvm_elem buffer{owner} {offset}" if offset else f"buffer{owner}"
        return f"llvm_term number{number}" if number in self.numbers else None

    def _variables(self) -> dict[str, str]:
        """What the library's variables held, for each that the machine code read."""
        image, lines = self.lifted.image, {}
        for symbol in self.variables:
            value = from_cells(
                memory.read(self.lifted.first_pages, image, symbol.start, symbol.size)
            ).value
            lines[symbol.name] = f'global "{symbol.name}" (literal "{8 * symbol.size} {value}");'
        return lines
