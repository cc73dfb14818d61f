"""Times each operation of the benchmark in the amalgamation and in make's build, in turn."""

from itertools import count, takewhile
from multiprocessing import get_context
from statistics import geometric_mean, median
from typing import Any

from bench.contenders import Row, ffi, load
from bench.measure import best_times, check, inputs
from support.build import make
from support.library import Library, declarations, library, tiers

# Where the two builds lie in memory can slow either by a third, so each process is one sample.
PROCESSES, ROUNDS = 5, 11


def rows(name: str) -> list[Row]:
    loaded = load(name)
    table = takewhile(lambda row: row.op, (loaded.bench_rows + index for index in count()))
    return [Row(ffi.string(row.op).decode(), name, None, row, loaded) for row in table]


def ratio(made: Row, amalgamated: Row, data: Any) -> float:
    """Of bursts that follow each other closely, in both orders, so that other load cancels out."""
    first, second = best_times([made, amalgamated], data, 1)
    third, fourth = best_times([amalgamated, made], data, 1)
    return (second + third) / (first + fourth)


def sample(_: int) -> dict[str, dict[str, float]]:
    """The ratio for each operation and tier, in this process."""
    amalgamation = Library(make("bench/amalgamation.so"), declarations(), "provec_")
    ratios: dict[str, dict[str, float]] = {}
    for pair in zip(rows("provec"), rows("amalgamation"), strict=True):
        data, by_tier = inputs(pair[0].op), ratios.setdefault(pair[0].op, {})
        for tier in tiers():
            library().tier_set(tier.encode())
            amalgamation.tier_set(tier.encode())
            check(list(pair), data)
            by_tier[tier] = median(ratio(*pair, data) for _ in range(ROUNDS))
    return ratios


def main() -> None:
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        samples = pool.map(sample, range(PROCESSES), chunksize=1)
    table = {op: [median(s[op][tier] for s in samples) for tier in tiers()] for op in samples[0]}
    columns = list(zip(*table.values(), strict=True))
    table["geometric mean"] = list(map(geometric_mean, columns))
    table["worst"] = list(map(max, columns))
    print(f"{'time against make':<22}", *(f"{tier:>9}" for tier in tiers()))
    for title, ratios in table.items():
        print(f"{title:<22}", *(f"{each:9.3f}" for each in ratios))


if __name__ == "__main__":
    main()
