"""The README's C example, the docs' claims of proof, and all that the pages point to."""

import json
import re

import pytest

from support.build import BUILD, ROOT
from support.docs import examples
from support.process import succeed

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FOLDERS = ("impl", "spec", "proofs", "tests", "bindings", "docker", "docs")
FENCED = re.compile(r"(?ms)^```.*?^```$")


@pytest.mark.unsanitized
def test_the_example_links_in_place_and_agrees(tmp_path):
    source, program = tmp_path / "agree.c", tmp_path / "agree"
    source.write_text(examples("../README.md", "c"))
    succeed("cc", f"-I{ROOT}/impl", source, BUILD / "libprovec.a", "-o", program)
    assert succeed(program) == "success\n"


@pytest.mark.parametrize(
    ("way", "page", "language"),
    [
        ("nginx", "openssl.md", "sh"),
        ("CMake", "vendoring.md", "cmake"),
        ("Meson", "vendoring.md", "sh"),
        ("Rust", "rust.md", "toml"),
    ],
)
def test_a_way_in_quotes_the_lines_that_its_tests_run(way, page, language):
    row = re.search(rf"(?m)^\| {way}[^|]*\|([^|]*)", (ROOT / "README.md").read_text())[1]
    lines = {line for line in re.findall("`(.*?)`", row) if not line.startswith(("make", "build/"))}
    assert lines
    assert lines <= set(examples(page, language).splitlines())


def expanded(name):
    braces = re.search(r"\{(.*?)\}", name)
    if not braces:
        return [name]
    choices = braces[1].split(",")
    return [each for choice in choices for each in expanded(name.replace(braces[0], choice, 1))]


def test_each_row_of_what_is_proved_names_theorems_of_the_receipt():
    receipt = json.loads((ROOT / "proofs/receipt.json").read_text())
    proved = {name for names in receipt["theorems"].values() for name in names}
    section = (ROOT / "README.md").read_text().split("## What is proved")[1].split("\n## ")[0]
    rows = re.findall(r"^\|.*\|(.*)\|$", section, re.MULTILINE)[2:]
    assert rows
    for row in rows:
        claimed = {each for name in re.findall("`(.*?)`", row) for each in expanded(name)}
        assert claimed
        assert claimed - proved == set()


def test_the_soundness_page_lists_each_assumption():
    assumptions = json.loads((ROOT / "proofs/receipt.json").read_text())["assumptions"]
    listed = re.findall(r"^\| `(.*?)` \|", (ROOT / "docs/soundness.md").read_text(), re.MULTILINE)
    assert set(assumptions) - {each for name in listed for each in expanded(name)} == set()


def anchors(page):
    titles = re.findall(r"(?m)^#+ (.*)", FENCED.sub("", page.read_text()))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def spans(text):
    """Each piece of inline code, with its braces expanded."""
    found = re.findall(r"`([^`]+)`", FENCED.sub("", text))
    return [each for span in found for each in expanded(" ".join(span.split()))]


def broken_links(page, text):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", FENCED.sub("", text)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def missing_paths(page, text):
    for span in spans(text):
        if re.fullmatch(rf"({'|'.join(FOLDERS)})/[\w./*-]+", span) and not any(ROOT.glob(span)):
            yield span


def missing_targets(page, text):
    makefiles = [ROOT / "Makefile", *(mk for f in FOLDERS for mk in (ROOT / f).rglob("*.mk"))]
    rules = "".join(path.read_text() for path in makefiles)
    heads = " ".join(re.findall(r"(?m)^([a-z][\w %-]*):", rules)).split()
    targets = "|".join([*heads, "builds-%"]).replace("%", ".+")
    for command in [*spans(text), *re.findall(r"(?m)^ *(make .*?)(?:#|$)", "".join(blocks(text)))]:
        words = re.match(r"make((?: [a-z][\w-]*(?= |$))+)", command)
        yield from (w for w in (words[1].split() if words else ()) if not re.fullmatch(targets, w))


def blocks(text):
    return [f"{block}\n" for block in FENCED.findall(text) + re.findall(r"(?m)^    .*", text)]


def missing_calls(page, text):
    declared = set(re.findall(r"\w+", (ROOT / "impl/provec.h").read_text()))
    for span in spans(text):
        if re.fullmatch(r"provec_\w+|PROVEC_(ERR|SM2)_\w+", span) and span not in declared:
            yield span


PLANTED = {
    broken_links: "[a](docs/nothing.md) [b](docs/api.md#nothing) [c](docs/api.md#kernels)",
    missing_paths: "`impl/nothing.c` `proofs/{lib,nothing}/*.saw`",
    missing_targets: "`make all nothing JOBS=2`\n```sh\nmake demo nothing # a comment\n```",
    missing_calls: "`provec_nothing` `provec_{sm2,nothing}_mult`",
}


@pytest.mark.parametrize("check", PLANTED)
def test_the_pages_have_no(check):
    assert len(list(check(ROOT / "README.md", PLANTED[check]))) == 2
    # The changelog also names what is gone.
    pages = [*PAGES, ROOT / "CHANGELOG.md"] if check is broken_links else PAGES
    assert [(page.name, fault) for page in pages for fault in check(page, page.read_text())] == []


def test_the_walk_through_a_kernel_quotes_real_code():
    sources = [*ROOT.glob("impl/backend/*.h"), *ROOT.glob("proofs/*/*.saw")]
    code = {line for path in sources for line in path.read_text().splitlines()}
    quoted = f"{examples('extending.md', 'c')}{examples('extending.md', 'saw')}".splitlines()
    assert set(quoted) - code == set()
