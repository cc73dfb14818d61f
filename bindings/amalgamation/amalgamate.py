"""Prints the library as one C file. The arguments are a compiler, which only preprocesses.

Each object of make's build becomes a section: its source with its headers in place, under pragmas
for its flags. Its own names get a suffix, its macros end with it, and what it shares with the other
sections becomes static. Every #if stays, so the file serves each compiler and machine.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from pragmas import under_pragmas, with_instruction_sets
from scope import Declaration, declarations
from units import IMPL, Unit, all_units

SYSTEM_HEADER = re.compile(r"(?m)^#include <(.*)>\n")
FEATURE_MACRO = re.compile(r"(?m)^#define _DEFAULT_SOURCE\n")  # the prologue has it
TYPE_DEFINITION = re.compile(r"(?m)^typedef (?:struct|union|enum) [^\n]*\{(?:\n .*)*?\s\} (\w+);\n")
PROTOTYPE = re.compile(r"(?m)^(?:extern )?(?:const )?(?!static|typedef)\w+ \*?(pv_\w+)[^;{=]*;\n")
PASTED = re.compile(r"PV_(?:CALL|CONSTANT|KERNEL|OF_CURVE)\((\w+)\)")
# Where a word may be spelt like a variable and mean something else.
NO_VARIABLE = rf"{TYPE_DEFINITION.pattern}|{PASTED.pattern}|(?:\.|->)\w+|\".*?\""
# A function or variable that is not static, at the start of a line or of a macro's line.
EXTERNAL = re.compile(
    r"(?m)(?P<indent>^|\\\n +)(?:extern )?"
    r"(?P<rest>(?:PV_WORKER )?(?:const )?(?!return|else)[\w#]+ \*?"
    r"(?:pv_\w+|PV_(?:KERNEL|KERNEL_ON|OF_CURVE)\([\w, ]+\))(?P<next>[(\[,;]| =))"
)


def declared(compiler: list[str], unit: Unit, text: str) -> set[Declaration]:
    """On any machine."""
    command = [*compiler, "-E", "-P", "-w", "-undef", "-D__GCC_IEC_559=2", "-x", "c", "-"]
    found: set[Declaration] = set()
    for machine in ["__x86_64__"] if unit.is_only_for_x86 else ["__x86_64__", "__aarch64__"]:
        code = subprocess.check_output([*command, f"-D{machine}"], input=text, text=True)
        found.update(declarations(code))
    return found


def shared_types(found: set[Declaration]) -> Iterator[Declaration]:
    """The structs and enums that the sections must agree on."""
    reached = {each for each in found if each.is_external}
    while reached:
        found = found - reached
        names = {name for each in reached for name in each.mentions}
        reached = {each for each in found if each.is_type and names & set(each.declarators)}
        yield from (each for each in reached if each.defines_type)


def without_repeats(text: str, known: set[str]) -> str:
    """A type cannot be defined twice, and a second prototype would take this section's pragmas."""
    for pattern in (TYPE_DEFINITION, PROTOTYPE):
        text = pattern.sub(lambda match: "" if match[1] in known else match[0], text)
    return text


def renamed(unit: Unit, text: str, names: set[str], shared_fields: set[str]) -> str:
    """By macros, which also reach a name that is pasted together, unless it has two meanings."""
    suffix = f"__{unit.name.replace('.', '_')}"
    ambiguous = names & (shared_fields | set(PASTED.findall(text)))
    text = re.sub(
        rf"{NO_VARIABLE}|\w+", lambda match: match[0] + suffix * (match[0] in ambiguous), text
    )
    return "".join(f"#define {name} {name}{suffix}\n" for name in sorted(names - ambiguous)) + text


def made_static(match: re.Match[str]) -> str:
    return f"{match['indent']}{'PV_APART' if match['next'] == '(' else 'static'} {match['rest']}"


def section(unit: Unit, text: str) -> str:
    text = EXTERNAL.sub(made_static, text)
    macros = sorted(set(re.findall(r"(?m)^#define (\w+)", text)))
    text = under_pragmas(unit, text) + "".join(f"#undef {macro}\n" for macro in macros)
    if unit.is_only_for_x86:
        text = f"#ifdef __x86_64__\n{text}#endif\n"
    title = f"{unit.source.relative_to(IMPL.parent)}{f' for {unit.tier}' if unit.tier else ''}"
    return f"\n/* ---- {title} ---- */\n\n{text}"


def amalgamation(compiler: list[str]) -> str:
    texts = {unit: with_instruction_sets(unit, unit.text()) for unit in all_units()}
    headers = {header for text in texts.values() for header in SYSTEM_HEADER.findall(text)}
    parts = [Path(__file__).with_name("prologue.h").read_text(), "\n"]
    parts += (f"#include <{header}>\n" for header in sorted(headers - {"immintrin.h"}))
    parts.append("#ifdef __x86_64__\n#include <immintrin.h>\n#endif\n")

    texts = {unit: FEATURE_MACRO.sub("", SYSTEM_HEADER.sub("", texts[unit])) for unit in texts}
    found = {unit: declared(compiler, unit, text) for unit, text in texts.items()}
    types = {each for unit in found for each in shared_types(found[unit])}
    shared = {name for each in types for name in each.declarators + each.members}
    fields = {name for each in types for name in each.fields}
    known: set[str] = set()
    for unit, text in texts.items():
        own = (each for each in found[unit] if not each.is_external)
        names = {name for each in own for name in each.declarators + each.members} - shared
        parts.append(section(unit, renamed(unit, without_repeats(text, known), names, fields)))
        known |= {name for each in found[unit] for name in each.declarators} - names
    return "".join(parts)


if __name__ == "__main__":
    sys.stdout.write(amalgamation(sys.argv[1:]))
