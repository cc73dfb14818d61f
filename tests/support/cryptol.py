"""Running Cryptol on the spec, and its values to and from Python's.

Bit is bool; words, Integer and Z p are int; sequences are lists; tuples are tuples; records are
dicts; an enum value is a tuple that starts with its constructor's name. bytes go in as [n][8].
"""

import os
import re
import subprocess
import tempfile
from collections import deque
from pathlib import Path
from typing import Any

from support.build import ROOT

# Where modules are looked for.
FOLDERS = ("spec", "spec/standards", "spec/algorithms", "spec/checks", "proofs")
TIME_LIMIT_SECONDS = 300
MARK = "@result"


def literal(value: Any) -> str:
    """A Python value as a Cryptol expression. A str is one already."""
    match value:
        case bytes() if value:
            return f"(split 0x{value.hex()} : [{len(value)}][8])"
        case bytes():
            return "([] : [0][8])"
        case list():
            return f"[{', '.join(map(literal, value))}]"
        case tuple():
            return f"({', '.join(map(literal, value))})"
        case dict():
            return "{" + ", ".join(f"{key} = {literal(item)}" for key, item in value.items()) + "}"
        case _:
            return f"({value})"


def parse(text: str) -> Any:
    """The value that Cryptol printed as `text`."""
    tokens = deque(re.findall(r"-?\w+(?:::\w+|')*|\S", text))
    value = _parse(tokens)
    if tokens:
        raise ValueError(f"not a Cryptol value: {text}")
    return value


def _parse(tokens: deque[str], takes_arguments: bool = True) -> Any:
    token = tokens.popleft()
    if token in ("[", "(", "{"):
        items = []
        while tokens[0] not in ("]", ")", "}"):
            if token == "{":
                key, _equals = tokens.popleft(), tokens.popleft()
                items.append((key, _parse(tokens)))
            else:
                items.append(_parse(tokens))
            if tokens[0] == ",":
                tokens.popleft()
        tokens.popleft()
        if token == "(":
            return items[0] if len(items) == 1 else tuple(items)
        return dict(items) if token == "{" else items
    if token in ("True", "False"):
        return token == "True"
    if not token[0].isupper():
        return int(token, 0)
    arguments = []
    while takes_arguments and tokens and tokens[0] not in (",", "]", ")", "}"):
        arguments.append(_parse(tokens, takes_arguments=False))
    return (token.split("::")[-1], *arguments)


def evaluate(module: str, expressions: list[str]) -> list[str]:
    """What Cryptol prints for each expression, in the scope of a module of the spec. Several
    modules, with spaces between them, give the scope of what they export."""
    names = module.split()
    loading = f":module {module}" if len(names) == 1 else ":load Scope.cry"
    commands = [":set base=16", ":set warnDefaulting=off", loading]
    for expression in expressions:
        commands += [":set ascii=on", f'"{MARK}"', ":set ascii=off", expression]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Scope.cry").write_text("".join(f"import {name}\n" for name in names))
        script = Path(folder, "script.icry")
        script.write_text("\n".join(commands) + "\n")
        run = subprocess.run(
            ["cryptol", "--ignore-cryptolrc", "--stop-on-error", "--batch", script],
            cwd=folder,
            env={
                **os.environ,
                "CRYPTOLPATH": os.pathsep.join(str(ROOT / name) for name in FOLDERS),
            },
            capture_output=True,
            text=True,
            timeout=TIME_LIMIT_SECONDS,
            check=False,
        )
    printed = run.stdout.split(f'"{MARK}"')[1:]
    if run.returncode != 0 or len(printed) != len(expressions):
        raise RuntimeError(f"Cryptol failed in {module}:\n{run.stdout[-2000:]}{run.stderr}")
    return [" ".join(value.split()) for value in printed]
