"""Times provec and its peers in one interleaved run, and writes build/bench.json."""

import argparse
import json
import sys
from typing import Any

from bench.contenders import PEERS, Row, Unavailable, our_rows, peer_rows
from bench.measure import Disagreement, best_times, check, inputs
from support.build import BUILD
from support.library import tiers

LINE = "{:<20} {:<9} {:>10}  {:<22} {:>10} {:>7}"


def compare(rows: list[Row], rounds: int) -> list[dict[str, Any]]:
    """Time the rows of one operation, and print and give a result for each tier and peer."""
    data = inputs(rows[0].op)
    check(rows, data)
    timed = list(zip(rows, best_times(rows, data, rounds), strict=True))
    peers = [(row.name, time) for row, time in timed if not row.tier]
    results = []
    for row, ours in (entry for entry in timed if entry[0].tier):
        start = (row.op, row.tier, f"{ours:.2f}")
        if not peers:
            print(LINE.format(*start, "no peer", "", ""))
        for peer, theirs in peers:
            print(LINE.format(*start, peer, f"{theirs:.2f}", f"{theirs / ours:.2f}"), flush=True)
            results.append(
                {
                    "op": row.op,
                    "tier": row.tier,
                    "ours_us": round(ours, 4),
                    "peer": peer,
                    "peer_us": round(theirs, 4),
                    "ratio": round(theirs / ours, 4),
                }
            )
    return results


def main() -> None:
    rows = our_rows(tiers()[::-1])
    ops = list(dict.fromkeys(row.op for row in rows))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", nargs="+", choices=ops, default=ops, metavar="OP")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS)
    parser.add_argument("--rounds", type=int, default=300, help="bursts of each row (300)")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    missing = []
    for peer in options.peers:
        print(f"Preparing {peer}", file=sys.stderr)
        try:
            rows += peer_rows(peer)
        except Unavailable as reason:
            missing.append(f"Not timed: {peer} {reason}")

    print(LINE.format("operation", "tier", "ours, us", "peer", "peer, us", "ratio"))
    results = []
    try:
        for op in options.ops:
            results += compare([row for row in rows if row.op == op], options.rounds)
    except Disagreement as error:
        sys.exit(f"Outputs differ, so nothing more is timed. {error}")
    path = BUILD / "bench.json"
    path.write_text(json.dumps(results, indent=1) + "\n")
    print(*missing, f"A ratio above 1 means that provec is faster. Wrote {path}", sep="\n")


if __name__ == "__main__":
    main()
