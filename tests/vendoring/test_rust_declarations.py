"""Turns what the crate says of provec.h into C, and compiles that against the header."""

import re
import subprocess

import pytest

from support.build import ROOT
from support.library import declarations

pytestmark = [pytest.mark.unsanitized, pytest.mark.needs("gcc")]

CRATE = "\n".join(path.read_text() for path in sorted(ROOT.glob("bindings/rust/src/**/*.rs")))
TYPES = {"u8": "uint8_t", "u32": "uint32_t", "u64": "uint64_t", "usize": "size_t", "": "void"}
TYPES |= {"c_uint": "unsigned", "c_void": "void", "Status": "provec_status", "Text": "const char *"}
ENUMS = {"Hash": "PROVEC_HASH_", "Layout": "PROVEC_SM2_", "Role": "PROVEC_SM2_"}
FUNCTION = re.compile(r"(safe )?fn (provec_\w+)\(([^)]*)\)\s*(?:-> (\w+))?;")
# Key objects do the work of these. The crate gives no nonces to a batch.
NOT_CALLED = r"provec_((p256|sm2)_(public_key|check_\w+)|sm2_digest(_batch)?|hazardous_\w+_batch)"


def snake(name):
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z][a-z])", "_", name).lower()


def declared(name, rust):
    """The C that gives a name this type. A reference to an array is an array parameter."""
    if array := re.fullmatch(r"(&mut |&)?\[(.*); (\d+)\]", rust):
        return "const " * (array[1] == "&") + declared(f"{name}[{array[3]}]", array[2])
    if pointer := re.fullmatch(r"(&mut |\*mut |&|\*const )(.*)", rust):
        return "const " * ("mut" not in pointer[1]) + declared(f"*{name}", pointer[2])
    return f"{TYPES.get(rust) or f'provec_{snake(rust)}'} {name}"


def typed_names(text):
    return [(name, rust.strip()) for name, rust in re.findall(r"(\w+): ([^,]+)", text)]


def as_c(crate):
    yield '#include "provec.h"'
    for is_safe, name, parameters, result in FUNCTION.findall(crate):
        listed = ", ".join(declared(*parameter) for parameter in typed_names(parameters))
        yield f"{declared(name, result)}({listed});"
        if is_safe and "*" in parameters:
            yield f"#error {name} takes a raw pointer"

    claims = [
        f"sizeof(provec_status) == sizeof({TYPES[re.search('type Status = (.*);', crate)[1]]})"
    ]
    for name, body in re.findall(r"#\[repr\(C\)\]\n(?:#.*\n)?pub struct (\w+).*\n([^}]*)", crate):
        fields = [field for field in typed_names(body) if "PhantomData" not in field[1]]
        theirs = f"provec_{snake(name)}"
        yield f"typedef struct {{ {' '.join(f'{declared(*field)};' for field in fields)} }} {name};"
        claims += (f"{size}({name}) == {size}({theirs})" for size in ("sizeof", "_Alignof"))
        for field, _ in fields:
            types = ", ".join(f"__typeof__((({struct} *)0)->{field})" for struct in (name, theirs))
            claims.append(f"__builtin_types_compatible_p({types})")
            claims.append(f"offsetof({name}, {field}) == offsetof({theirs}, {field})")

    enums = [(prefix, f"pub enum {name} ") for name, prefix in ENUMS.items()]
    for prefix, start in [*enums, ("PROVEC_ERR_", "\nerrors! ")]:
        body = re.search(rf"(?s){start}\{{(.*?)\n\}}", crate)[1]
        variants = re.findall(r"(?m)^ +(\w+) = (\d+),", body)
        claims += (f"{prefix}{snake(name).upper()} == {value}" for name, value in variants)
    overhead = re.search(r"MAX_OVERHEAD_BYTES: usize = (\d+)", crate)[1]
    claims.append(f"PROVEC_SM2_MAX_OVERHEAD_BYTES == {overhead}")
    yield from (f'_Static_assert({claim}, "{claim}");' for claim in claims)


def complaints(crate):
    command = [
        "gcc",
        f"-I{ROOT}/impl",
        "-Warray-parameter=2",
        "-Werror",
        "-fsyntax-only",
        "-xc",
        "-",
    ]
    code = "\n".join(as_c(crate)) + "\n"
    return subprocess.run(command, input=code, capture_output=True, text=True, check=False).stderr


def test_the_crate_agrees_with_the_header():
    assert complaints(CRATE) == ""


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("der: &mut [u8; 72]", "der: &mut [u8; 71]"),
        ("der: &mut [u8; 72]", "der: &[u8; 72]"),
        ("der_len: usize", "der_len: c_uint"),
        ("key: &Sm2Public", "key: &P256Public"),
        ("pub fn provec_sm3(", "pub safe fn provec_sm3("),
        ("length: u64", "length: u32"),
        ("stage: u32,\n    role: u32", "role: u32,\n    stage: u32"),
        ("    factor: [u8; 32],\n", ""),
        ("Decrypt = 26", "Decrypt = 62"),
        ("Der = 5", "Der = 6"),
    ],
)
def test_a_planted_fault_is_found(right, wrong):
    assert "error" in complaints(CRATE.replace(right, wrong))


def test_the_crate_has_each_status():
    ours = re.findall(r"(?m)^ +(\w+) = \d+,", CRATE.partition("\nerrors! ")[2].partition("\n}")[0])
    assert [snake(name).upper() for name in ours] == re.findall(
        r"PROVEC_ERR_(\w+) =", declarations()
    )


def test_the_crate_has_each_call_or_its_twin_on_key_objects():
    ours = {name for _, name, _, _ in FUNCTION.findall(CRATE)}
    for name in re.findall(r"\b(provec_\w+)\(", declarations()):
        twin = re.sub(r"^provec_(p256|sm2)_", r"provec_\1_key_", name)
        assert {name, twin} & ours or re.fullmatch(NOT_CALLED, name), name
