"""What a C pointer points to, by Clang's debug notes. A wrong answer can only fail a proof."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Layout:
    """In bytes. A pointer may lead to several such objects in a row."""

    size: int = 1
    alignment: int = 1
    units: tuple[range, ...] = ()  # its vectors and its numbers of more than a byte, in order

    def around(self, offset: int) -> range:
        """The unit that holds a byte, or just the byte."""
        within = offset % self.size
        after = bisect_right(self.units, within, key=lambda unit: unit.start)
        if after and within in (unit := self.units[after - 1]):
            return range(offset - within + unit.start, offset - within + unit.stop)
        return range(offset, offset + 1)


class Notes:
    def __init__(self, assembly: str) -> None:
        self.texts = dict(re.findall(r"^(!\d+) = (.*)", assembly, re.M))

    def pointee(self, variable: str) -> Layout:
        note = self._field(variable, "type")
        while note and "DW_TAG_pointer_type" not in self.texts[note]:
            note = self._field(note, "baseType")
        return self._layout(self._field(note, "baseType"))

    def _field(self, note: str, name: str) -> str:
        found = re.search(rf"\b{name}: (!?\d+)", self.texts.get(note, ""))
        return found[1] if found else ""

    def _bytes(self, note: str, name: str) -> int:
        return int(self._field(note, name) or 0) // 8

    def _layout(self, note: str) -> Layout:
        text, size = self.texts.get(note, ""), self._bytes(note, "size")
        if re.search("DIFlagVector|DIBasicType|DW_TAG_pointer_type", text):
            return Layout(size, size, (range(size),) * (size > 1))
        if "DW_TAG_structure_type" in text and size:
            members = re.findall(r"!\d+", self.texts[self._field(note, "elements")])
            return _joined(size, [(self._bytes(m, "offset"), self._layout(m)) for m in members])
        inner = self._layout(self._field(note, "baseType")) if text else Layout()
        if "DW_TAG_array_type" in text and size:
            return _joined(size, [(at, inner) for at in range(0, size, inner.size)])
        return inner


def _joined(size: int, parts: list[tuple[int, Layout]]) -> Layout:
    units = (range(at + u.start, at + u.stop) for at, part in parts for u in part.units)
    return Layout(size, max(part.alignment for _, part in parts), tuple(units))


notes_of = cache(Notes)
