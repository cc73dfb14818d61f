"""Finds what preprocessed C declares at file scope."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|\S""")
OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")


@dataclass(frozen=True)
class Declaration:
    declarators: tuple[str, ...]
    members: tuple[str, ...]  # the tag and the enumerators that it defines
    fields: tuple[str, ...]  # of the struct that it defines
    mentions: frozenset[str]  # every name outside a function's body and an initialiser
    is_external: bool
    is_type: bool
    defines_type: bool  # a struct or an enum, which C does not allow twice


def tokens(code: str) -> list[str]:
    return TOKEN.findall(re.sub(r"(?m)^\s*#.*", "", code))


def declarations(code: str) -> Iterator[Declaration]:
    parts: list[list[str]] = []
    for part in _parts(tokens(code)):
        if parts and parts[-1] == ["__attribute__"]:
            parts.pop()
        elif part == [";"] or (part[0] == "{" and parts[-1][0] == "(" and ["="] not in parts):
            if parts and parts[0] != ["_Static_assert"]:
                yield _declaration(parts)
            parts = []
        else:
            parts.append(part)


def _parts(words: list[str]) -> Iterator[list[str]]:
    """Each token outside brackets, and each outermost pair of brackets with what it holds."""
    depth = start = 0
    for at, word in enumerate(words):
        depth += (word in OPENING) - (word in CLOSING)
        if depth == 0:
            yield words[start : at + 1]
            start = at + 1


def _between_commas(parts: list[list[str]]) -> list[list[list[str]]]:
    """Without what follows an equals sign."""
    items: list[list[list[str]]] = [[]]
    for part in parts:
        if part == [","]:
            items.append([])
        else:
            items[-1].append(part)
    return [item[: item.index(["="])] if ["="] in item else item for item in items if item]


def _declaration(parts: list[list[str]]) -> Declaration:
    items = _between_commas(parts)
    mentions = frozenset(word for item in items for part in item for word in part)
    heads = [part[0] for part in items[0]]
    members: list[str] = []
    fields: list[str] = []
    if defines_type := "{" in heads:
        body = heads.index("{")
        if heads[body - 1] not in ("struct", "union", "enum"):
            members.append(heads[body - 1])
        if "enum" in heads:
            members += (item[0][0] for item in _between_commas(list(_parts(parts[body][1:-1]))))
        else:
            inner = declarations(" ".join(parts[body][1:-1]))
            fields += (name for each in inner for name in each.declarators)
        items[0] = items[0][body + 1 :]
    declarators = tuple(_declared(item) for item in items if item)
    is_external = bool(declarators) and not {"static", "typedef"} & set(heads)
    is_type = "typedef" in heads
    return Declaration(
        declarators, tuple(members), tuple(fields), mentions, is_external, is_type, defines_type
    )


def _declared(parts: list[list[str]]) -> str:
    name = ""
    for part in parts:
        if part[:2] == ["(", "*"]:
            return _declared(list(_parts(part[1:-1])))
        if part[0] in OPENING:
            break
        name = part[0]
    return name
