"""Says in a source file what a unit's flags say on a command line."""

import re

from units import Unit

# The macros that each flag of a tier defines, of those that impl/ asks about.
MACROS_OF = {
    "avx2": ["__AVX2__"],
    "avx512f": ["__AVX2__", "__AVX512F__"],
    "avx512vl": ["__AVX512VL__"],
    "avx512ifma": ["__AVX512IFMA__"],
}
# These are the user's to choose, have no bearing on static names, or have no pragma.
LEFT_OUT = re.compile(r"-std=.*|-O2|-fPIC|-fvisibility=.*|--param=.*|-[DWm].*")


def instruction_sets(unit: Unit) -> list[str]:
    return [flag[2:] for flag in unit.flags("x86") if flag.startswith("-m")]


def with_instruction_sets(unit: Unit, text: str) -> str:
    """Clang's pragma defines no macro. On x86-64 the unit has those of its flags, and else none."""
    for macro in (macro for name in instruction_sets(unit) for macro in MACROS_OF[name]):
        text = re.sub(rf"\b{macro}\b", "__x86_64__", text)
    return text


def under_pragmas(unit: Unit, text: str) -> str:
    flags = [flag for flag in unit.flags("elf", "gcc") if not LEFT_OUT.fullmatch(flag)]
    options = ", ".join(f'"{flag}"' for flag in flags)
    if target := ",".join(instruction_sets(unit)):
        # Clang heeds only the outermost target of a function.
        fma = ",fma" if unit.is_only_for_x86 and "\nPV_BEGIN_FMA\n" in text else ""
        attribute = f'__attribute__((target("{target}{fma}")))'
        text = (
            "#if defined(__x86_64__) && defined(__clang__)\n"
            f"#pragma clang attribute push({attribute}, apply_to = function)\n"
            "#elif defined(__x86_64__)\n"
            f'#pragma GCC target("{target}")\n'
            "#endif\n"
            f"{text}"
            "#if defined(__x86_64__) && defined(__clang__)\n"
            "#pragma clang attribute pop\n"
            "#endif\n"
        )
    return (
        "#ifndef __clang__\n"
        "#pragma GCC push_options\n"
        f"#pragma GCC optimize({options})\n"
        "#endif\n"
        f"{text}"
        "#ifndef __clang__\n"
        "#pragma GCC pop_options\n"
        "#endif\n"
    )
