"""Cargo projects that depend on the crate. `make test-rust` runs the crate's own tests."""

import re
from pathlib import Path

import pytest
import tomllib

from support.build import ROOT
from support.docs import examples
from support.process import succeed
from vendoring.archives import digests

pytestmark = [pytest.mark.unsanitized, pytest.mark.needs("cargo", "git")]

PACKAGE = '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n'


@pytest.fixture
def dependent(repository, monkeypatch):
    monkeypatch.delenv("CARGO_TARGET_DIR", raising=False)
    dependency = examples("rust.md", "toml").replace("/path/to/provec", str(repository))
    Path("Cargo.toml").write_text(PACKAGE + dependency)
    Path("src").mkdir()
    Path("src/main.rs").write_text(examples("rust.md", "rust"))


@pytest.mark.usefixtures("dependent")
def test_a_git_url_gives_the_objects_of_make_even_in_a_debug_build(made_library):
    assert succeed("cargo", "run", "--quiet") == "success\n"
    [library] = Path("target").rglob("libprovec.a")
    assert digests(library) == digests(made_library)


@pytest.mark.usefixtures("dependent")
def test_cargo_vendor_takes_the_c_along():
    succeed("cargo", "vendor", "--quiet", "--respect-source-config")
    for path in [ROOT / "impl/flags.mk", *ROOT.glob("impl/**/*.[ch]")]:
        assert ("vendor/provec" / path.relative_to(ROOT)).read_bytes() == path.read_bytes()


def test_the_crate_has_the_version_of_the_header():
    manifest = tomllib.loads((ROOT / "bindings/rust/Cargo.toml").read_text())
    version = re.search(r'PROVEC_VERSION "(.*)"', (ROOT / "impl/provec.h").read_text())[1]
    assert manifest["package"]["version"] == version
