"""The generated constants of the hashes and the protocols."""

import pytest

import generators
import sha2_constants


@pytest.mark.parametrize("script", [generators, sha2_constants], ids=lambda module: module.__name__)
def test_generated_constants_are_current(script):
    for path, text in script.outputs().items():
        assert path.read_text() == text, f"run impl/generated/scripts/{script.__name__}.py to renew {path.name}"
