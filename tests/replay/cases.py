"""A case in the one form that both schemas are read into, and the checks of a file's words."""

from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

ERROR = "error"


@dataclass(frozen=True)
class Case:
    """`inputs` and `expect` are as in our schema, where bytes are hex."""

    name: str
    op: str = ""
    curve: str = ""
    inputs: dict[str, Any] = field(default_factory=dict)
    expect: Any = None
    may_refuse: bool = False  # an error passes too
    fault: str | None = None  # why the case cannot be run, which fails it


class Malformed(ValueError):
    """The file does not follow its schema."""


def resembled(word: str, words: Collection[str], likeness: float = 0.7) -> str | None:
    """The one of `words` of which `word` may be a misspelling."""
    lowered = {each.lower(): each for each in words}
    close = get_close_matches(word.lower(), lowered, 1, likeness)
    return lowered[close[0]] if close else None


def unknown(what: str, word: Any, words: Collection[str]) -> Malformed:
    close = resembled(str(word), words)
    advice = f"did you mean {close!r}?" if close else f"choose from {', '.join(words)}"
    return Malformed(f"unknown {what} {word!r}: {advice}")


def one_of(what: str, word: Any, words: Collection[str]) -> str:
    if not isinstance(word, str) or word not in words:
        raise unknown(what, word, words)
    return word


def check_fields(record: Any, required: Collection[str], optional: Collection[str] = ()) -> None:
    """Any other field is a remark, unless it looks like one of these."""
    if not isinstance(record, dict):
        raise Malformed(f"expected an object, not {type(record).__name__}")
    known = [*required, *optional]
    others = [name for name in record if name not in known]
    for name in others:
        if resembled(name, known):
            raise unknown("field", name, known)
    if missing := [name for name in required if name not in record]:
        instead = f", but there is {', '.join(map(repr, others))}" if others else ""
        raise Malformed(f"there is no field {missing[0]!r}{instead}")


def check_hex(what: str, value: Any) -> None:
    try:
        bytes.fromhex(value)
    except (TypeError, ValueError):
        raise Malformed(f"{what} is not hex: {value!r}") from None
