"""Asks Bitwuzla for a counterexample to a rule, which samples may miss. It is not trusted."""

import signal
import subprocess

from .core import Node
from .terms import in_order

# In SMT-LIB, with the arguments of each constant as {0}, {1} and so on.
FORMS = {
    **{
        f"bv{name}": f"(bv{name.lower()} {{1}} {{2}})"
        for name in ["Add", "Sub", "Mul", "And", "Or", "Xor", "Shl", "ult", "slt"]
    },
    **{name: f"({name} {{0}} {{1}})" for name in ("and", "or", "xor")},
    "bvShr": "(bvlshr {1} {2})",
    "bvSShr": "(bvashr {1} {2})",
    "bvNot": "(bvnot {1})",
    "bvNeg": "(bvneg {1})",
    "bvNat": "(_ bv{1} {0})",
    "bvToNat": "{1}",
    "append": "(concat {3} {4})",
    "slice": "((_ extract {top} {3}) {4})",
    "bvUExt": "((_ zero_extend {0}) {2})",
    "bvSExt": "((_ sign_extend {0}) {2})",
    "ite": "(ite {1} {2} {3})",
    "at": "(= #b1 ((_ extract {bit} {bit}) {2}))",
    "bvEq": "(= {1} {2})",
    "boolEq": "(= {0} {1})",
    "not": "(not {0})",
}


def is_refuted(claim: Node, path: str, cpu_seconds: float) -> bool:
    """`path` is where to look for Bitwuzla. A limit by the clock would depend on the load."""
    names: dict[Node | int, str] = {}
    lines = ["(set-logic QF_BV)"]
    for item in in_order([claim], lambda item: [i for i in item.items if isinstance(i, Node)]):
        name = names[item] = f"t{len(names)}"
        sort = f"(_ BitVec {item.width})" if item.width else "Bool"
        if item.head[0] == "$":
            lines.append(f"(declare-const {name} {sort})")
        elif item.head in FORMS:
            numbers = [i for i in item.items if isinstance(i, int)] or [0]
            places = {"top": numbers[-1] + item.width - 1, "bit": numbers[0] - 1 - numbers[-1]}
            names[item] = FORMS[item.head].format(*[names.get(i, i) for i in item.items], **places)
            if item.height and item.head != "bvToNat":
                lines.append(f"(define-fun {name} () {sort} {names[item]})")
                names[item] = name
        elif item.height:
            return False
    lines += [f"(assert (not {names[claim]}))", "(check-sat)"]
    answer = subprocess.run(
        ["bitwuzla"],
        input="\n".join(lines),
        env={"PATH": path},
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, cpu_seconds),
    )
    return answer.stdout.strip() == "sat"
