"""Times each operation of the benchmark in the amalgamation and in make's build, in turn."""

from itertools import count, takewhile
from statistics import geometric_mean, median
from typing import Any

from bench.contenders import Row, ffi, load
from bench.measure import best_times, check, inputs
from support.build import make
from support.library import Library, declarations, library, tiers

ROUNDS = 51


def rows(name: str) -> list[Row]:
    loaded = load(name)
    table = takewhile(lambda row: row.op, (loaded.bench_rows + index for index in count()))
    return [Row(ffi.string(row.op).decode(), name, None, row, loaded) for row in table]


def ratio(made: Row, amalgamated: Row, data: Any) -> float:
    """Of bursts that follow each other closely, in both orders, so that other load cancels out."""
    first, second = best_times([made, amalgamated], data, 1)
    third, fourth = best_times([amalgamated, made], data, 1)
    return (second + third) / (first + fourth)


def main() -> None:
    amalgamation = Library(make("bench/amalgamation.so"), declarations(), "provec_")
    ratios: dict[str, list[float]] = {tier: [] for tier in tiers()}

    def show(title: str, cells: list[str]) -> None:
        print(f"{title:<22}", *(f"{cell:>9}" for cell in cells), flush=True)

    show("time against make's", tiers())
    for pair in zip(rows("provec"), rows("amalgamation"), strict=True):
        data = inputs(pair[0].op)
        for tier in tiers():
            library().tier_set(tier.encode())
            amalgamation.tier_set(tier.encode())
            check(list(pair), data)
            ratios[tier].append(median(ratio(*pair, data) for _ in range(ROUNDS)))
        show(pair[0].op, [f"{column[-1]:.3f}" for column in ratios.values()])
    for title, summary in (("geometric mean", geometric_mean), ("worst", max)):
        show(title, [f"{summary(column):.3f}" for column in ratios.values()])


if __name__ == "__main__":
    main()
