"""Each guard of `make prove` and `make mutants` can fail: shown on a toy project, with real SAW."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from support.build import ROOT

pytestmark = [pytest.mark.needs("saw", "clang-19"), pytest.mark.unsanitized]

TOY = {
    "impl/toy/toy.c": """
        static unsigned twice(unsigned x) { return x + x; }
        static unsigned in_a_table(unsigned x) { return x; }
        static unsigned (*const table[])(unsigned) = {in_a_table};
        unsigned not_public(unsigned x) { return x; }
        unsigned provec_double(unsigned x) { return x == 77777 ? 155554 : twice(x); }
        unsigned provec_same(unsigned x) { return table[x & 0](x); }
    """,
    "proofs/jobs/toy.saw": '// sources: impl/toy/toy.c\ninclude_once "toy/toy.saw";',
    "proofs/toy/toy.saw": """include_once "lib/shared.saw";
        include_once "lib/module.saw";
        let verify function contract = llvm_verify m function [] false do {
          x <- llvm_fresh_var "x" (llvm_int 32);
          contract x (llvm_execute_func [llvm_term x]);
        } z3;
        let any_result = do { r <- llvm_fresh_var "r" (llvm_int 32); llvm_return (llvm_term r); };
        verify "provec_double" (\\x call -> do { call; llvm_return (llvm_term {{ 2 * x }}); });
        verify "provec_same" (\\x call -> do { call; llvm_return (llvm_term x); });
    """,
    "proofs/assumptions.txt": "",
    "proofs/witnesses.toml": "",
    "proofs/unproved.toml": '[[unproved]]\nfunctions = ["*:in_a_table"]\nreason = "a toy"',
    "spec/Toy.cry": "module Toy where\nproperty hidden (x : [8]) = x < 0 ==> False\nnine = 9 : [8]",
    "bindings/empty": "",
    "docs/soundness.md": "",
    "Makefile": "build/generic/libprovec.so: impl/toy/toy.c\n"
    "\tmkdir -p $(@D); cc -shared -fPIC $< -o $@",
    "tests/pytest.ini": "[pytest]",
    "tests/conftest.py": "from hypothesis import settings",
    "tests/test_toy.py": "import ctypes\ndef test_double():\n"
    "    assert ctypes.CDLL('build/generic/libprovec.so').provec_double(4) == 8",
}


class Toy:
    def __init__(self, tree):
        self.tree = tree
        shutil.copytree(ROOT / "proofs/runner", tree / "proofs/runner")
        for name in ("prove.py", "mutate.py", "audit.py", "library.py"):
            self.add(f"proofs/{name}", (ROOT / "proofs" / name).read_text())
        shutil.copytree(ROOT / "proofs/lib", tree / "proofs/lib")
        for name, text in TOY.items():
            self.add(name, text)

    def add(self, name, text):
        (self.tree / name).parent.mkdir(parents=True, exist_ok=True)
        with (self.tree / name).open("a") as file:
            file.write(text + "\n")

    def run(self, script, *arguments, status):
        command = [sys.executable, self.tree / "proofs" / script, *arguments]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stderr if status else done.stdout

    def read(self, name):
        return json.loads((self.tree / "proofs" / name).read_text())


@pytest.fixture
def toy(tmp_path):
    return Toy(tmp_path)


def listed(error):
    return {line.strip() for line in error.splitlines() if line.startswith("  ")}


def test_each_list_is_enforced_without_proving_again(toy):
    toy.add("proofs/toy/toy.saw", 'prove_print (admit "a guess") {{ 1 == 0x01 }};')
    (toy.tree / "proofs/unproved.toml").write_text("")
    assert 'assumes "a guess"' in toy.run("prove.py", status=1)
    toy.add("proofs/assumptions.txt", "a guess")
    assert listed(toy.run("prove.py", status=1)) == {"impl/toy/toy.c:in_a_table"}
    assert not (toy.tree / "proofs/receipt.json").exists()
    toy.add("proofs/unproved.toml", TOY["proofs/unproved.toml"])
    assert "toy: unchanged" in toy.run("prove.py", status=0)
    assert toy.read("receipt.json")["unproved"] == {"a toy": ["impl/toy/toy.c:in_a_table"]}
    toy.add("proofs/unproved.toml", '[[unproved]]\nfunctions = ["*:twice"]\nreason = "none"')
    assert "no need of ['*:twice']" in toy.run("prove.py", status=1)


def test_the_page_and_the_library_take_a_current_proof(toy):
    assert "run `make prove`" in toy.run("audit.py", status=1)
    toy.run("prove.py", status=0)
    toy.run("audit.py", status=0)
    page = (toy.tree / "build/audit.html").read_text()
    links = set(re.findall(r'href="#?([^"]*)"', page))
    assert {"toy~provec_double", "impl/toy/toy.c~6", "proofs/toy/toy.saw~8"} <= links
    assert links <= set(re.findall(r' id="([^"]*)"', page))

    toy.run("library.py", status=0)
    assert (toy.tree / "build/impl/toy/toy.o").is_file()
    receipt = toy.read("receipt.json") | {"bitcode": {"impl/toy/toy.c": "0" * 64}}
    (toy.tree / "proofs/receipt.json").write_text(json.dumps(receipt))
    assert "other bitcode of impl/toy/toy.c" in toy.run("library.py", status=1)


def test_an_empty_theorem_is_refused_even_with_a_witness(toy):
    toy.add(
        "proofs/toy/toy.saw",
        """
        import "../../spec/Toy.cry";
        verify "provec_same" (\\x call -> do {
          llvm_precond {{ x == 0 }}; llvm_precond {{ x == 1 }}; call; any_result; });
        verify "provec_double" (\\x call -> do {
          call; any_result; llvm_postcond {{ x < 0 ==> False }}; });
        lemma "second premise" z3 {{ \\(x : [8]) -> x == 1 ==> x != 1 ==> False }};
        lemma "in a property" z3 {{ \\x -> hidden x == True }};
        lemma "met by zero" z3 {{ \\(x : [8]) -> x < 5 ==> x < 6 }};
        """,
    )
    toy.add("proofs/witnesses.toml", '[[witness]]\ntheorems = ["provec_*"]\nvalues.x = "1"')
    toy.add("proofs/witnesses.toml", '[[witness]]\ntheorems = ["* *"]\narguments = ["1"]')
    refused = listed(toy.run("prove.py", status=1))
    assert refused == {"provec_same", "provec_double", "second premise", "in a property"}


def test_only_an_end_result_needs_a_witness_of_its_own(toy):
    toy.add(
        "proofs/toy/toy.saw",
        """
        verify "provec_double" (\\x call -> do { llvm_precond {{ x > 3 }}; call; any_result; });
        step <- lemma "a step" z3 {{ \\(x : [8]) -> x > 8 ==> x > 7 }};
        lemma "the end" (by_theorems [] [step]) {{ \\(x : [8]) -> x > 8 ==> x > 6 }};
        """,
    )
    assert listed(toy.run("prove.py", status=1)) == {"provec_double", "the end"}
    toy.add("proofs/witnesses.toml", '[[witness]]\ntheorems = ["provec_*"]\nvalues.x = "4"')
    toy.add("proofs/witnesses.toml", '[[witness]]\ntheorems = ["the*"]\narguments = ["Toy::nine"]')
    assert "toy: unchanged" in toy.run("prove.py", status=0)
    assert toy.read("receipt.json")["witnessed"] == {"toy": ["provec_double", "the end"]}


CLAIMS = """include_once "lib/shared.saw";
    let {{ doubles (x : [8]) = x + x == 2 * x }};
    let claim about = shared_lemma "doubling" about {{ doubles }};
    let give about = offer_lemma (claim about) (\\name ->
      lemma name z3 {{ \\x -> doubles x == True }});
"""


def sharing_job(toy, name, *statements):
    toy.add(f"proofs/jobs/{name}.saw", 'include_once "toy/claims.saw";\n' + "\n".join(statements))


def test_a_taken_theorem_must_be_offered_under_its_very_key(toy):
    toy.add("proofs/toy/claims.saw", CLAIMS)
    sharing_job(toy, "toy", 'take_lemma (claim "a");')
    sharing_job(toy, "giver", 'give "b";')
    assert listed(toy.run("prove.py", status=1)) == {"doubling, a"}
    assert "1 theorems of jobs that did not run" in toy.run("prove.py", "toy", status=0)
    sharing_job(toy, "giver", 'give "a";')
    toy.run("prove.py", status=0)
    assert toy.read("receipt.json")["shared"]["doubling, a"] == "giver"
    assert toy.read("receipt.json")["assumptions"] == []


@pytest.mark.parametrize(
    ("toy_does", "giver_does", "cause"),
    [
        ('give "b";', 'take_lemma (claim "b");', "rest on each other"),
        ('prove_print (admit "doubling") {{ 1 == 0x02 }};', "", 'assumes "doubling"'),
        ('take_lemma (shared_lemma "doubling" "a" {{ \\x -> ~ x }});', "", "may not use"),
    ],
)
def test_sharing_hides_no_assumption(toy, toy_does, giver_does, cause):
    toy.add("proofs/toy/claims.saw", CLAIMS)
    sharing_job(toy, "toy", 'take_lemma (claim "a");', toy_does)
    sharing_job(toy, "giver", 'give "a";', giver_does)
    assert cause in toy.run("prove.py", status=1)


def test_a_theorem_must_lie_at_the_path_of_its_function(toy):
    (toy.tree / "proofs/toy/toy.saw").rename(toy.tree / "proofs/toy/other.saw")
    job = toy.tree / "proofs/jobs/toy.saw"
    job.write_text(job.read_text().replace("toy/toy.saw", "toy/other.saw"))
    assert "provec_same belongs in proofs/toy/toy.saw" in listed(toy.run("prove.py", status=1))


def test_only_a_counterexample_is_a_catch(toy):
    toy.add("proofs/toy/toy.saw", 'verify "not_public" (\\_ call -> call);')
    faults = {
        "common": ("x + x", "x + x + 1", "provec_double", "caught", "caught"),
        "rare": ("155554", "155555", "provec_double", "caught", "missed"),
        "harmless": ("x + x", "x << 1", "provec_double", "missed", "missed"),
        "no-c": ("x + x", "x +", "provec_double", "invalid", "invalid"),
        "broken-proof": ("155554", "1", "not_public", "undecided", "missed"),
    }
    for name, (right, wrong, function, _, _) in faults.items():
        toy.add(
            "proofs/faults/toy.toml",
            f'[{name}]\nfile = "impl/toy/toy.c"\nright = "{right}"\nwrong = "{wrong}"\n'
            f'job = "toy"\nfunction = "{function}"\ntests = "tests/test_toy.py"',
        )
    error = toy.run("mutate.py", "--python", sys.executable, status=1)
    unsettled = {line.partition(":")[0] for line in listed(error.partition("settled:")[2])}
    assert unsettled == {"harmless", "no-c", "broken-proof"}
    results = toy.read("mutants.json")
    for name, (*_, proof, tests) in faults.items():
        assert (results[name]["proof"]["result"], results[name]["tests"]["result"]) == (
            proof,
            tests,
        )

    toy.run("mutate.py", "--check", "common", "rare", status=0)
    toy.add("impl/toy/toy.c", "")
    assert "stale" in toy.run("mutate.py", "--check", "common", status=1)
