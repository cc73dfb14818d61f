"""The layout of a parameter's type, as Clang's debug notes give it."""

import re
import subprocess

import pytest

from binary.layout import Notes

pytestmark = [pytest.mark.unsanitized, pytest.mark.needs("clang-19")]

SOURCE = """
typedef unsigned long vec __attribute__((vector_size(32)));
typedef struct { vec limbs[2]; unsigned char bytes[8]; unsigned long word; } state;
void f(const state *restrict s) {}
"""


@pytest.fixture(scope="module")
def layout():
    command = ["clang-19", "--target=x86_64-linux-gnu", "-g", "-S", "-emit-llvm", "-xc", "-", "-o-"]
    assembly = subprocess.check_output(command, input=SOURCE, text=True)
    variable = re.search(r'(?m)^(!\d+) = !DILocalVariable\(name: "s"', assembly)[1]
    return Notes(assembly).pointee(variable)


def test_a_structure_has_its_size_and_alignment(layout):
    assert (layout.size, layout.alignment) == (96, 32)


@pytest.mark.parametrize(
    ("offset", "unit"),
    [(0, (0, 32)), (63, (32, 64)), (65, (65, 66)), (75, (72, 80)), (80, (80, 81)), (99, (96, 128))],
)
def test_a_byte_belongs_to_its_vector_or_number(layout, offset, unit):
    assert layout.around(offset) == range(*unit)
