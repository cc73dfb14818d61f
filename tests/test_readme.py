"""The README's C example."""

import pytest

from support.build import BUILD, ROOT
from support.docs import examples
from support.process import succeed


@pytest.mark.unsanitized
def test_the_example_links_in_place_and_agrees(tmp_path):
    source, program = tmp_path / "agree.c", tmp_path / "agree"
    source.write_text(examples("../README.md", "c"))
    succeed("cc", f"-I{ROOT}/impl", source, BUILD / "libprovec.a", "-o", program)
    assert succeed(program) == "success\n"
