"""Every file of impl/generated is what its script gives."""

import importlib

from output import DIRECTORY


def test_generated_files_are_current():
    scripts = [importlib.import_module(path.stem) for path in DIRECTORY.glob("scripts/*.py")]
    made = set()
    for script in (script for script in scripts if hasattr(script, "outputs")):
        for path, text in script.outputs().items():
            is_current = path.read_text() == text
            assert is_current, f"run {script.__file__} to renew {path.name}"
            made.add(path)
    assert made == {path for path in DIRECTORY.iterdir() if path.is_file()}
