"""Running the cases of a file again as real batches, with good and bad items side by side."""

from collections import defaultdict
from collections.abc import Iterator

from replay.cases import Case
from support.batches import CALLS, Answer, Item, batch, batch_name
from support.library import kernels_here, using_kernels

REPEATED = 8  # a round of cases runs again, since a batch's last items may run one by one
X25519_SHIFTS = 4


class Batches:
    """What the single calls were asked and what they answered, for those that have a batch."""

    def __init__(self) -> None:
        self._calls: dict[str, list[tuple[Case, Item, Answer]]] = defaultdict(list)

    def add(self, name: str, case: Case, item: Item, answer: Answer) -> None:
        self._calls[name].append((case, item, answer))

    def failures(self) -> Iterator[tuple[Case, str]]:
        """Each case that a batch answers differently, with any kernel of the current tier."""
        for name, calls in self._calls.items():
            calls = calls + (calls * REPEATED)[:REPEATED]
            operation = CALLS[name].operation
            for kernel in kernels_here(operation):
                for shift in range(X25519_SHIFTS if name == "x25519" else 1):
                    cases, items, expected = zip(*calls[shift:], *calls[:shift], strict=True)
                    with using_kernels({operation: kernel}):
                        answers = batch(name, items)
                    for case, answer, right in zip(cases, answers, expected, strict=True):
                        if answer != right:
                            shown = f"{answer[0]} {answer[1].hex()}"
                            yield case, f"{batch_name(name)} with {kernel} gave {shown}"
