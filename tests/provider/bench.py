"""Times OpenSSL with and without the provider, in turns, and prints a table for each OpenSSL.

A rate is the median over the turns. A ratio is the median of the turns' own ratios.
"""

import argparse
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from provider.installations import CONFIG, Installation, second
from support.build import make

# A row's name, and its rate without and with the provider.
Turn = tuple[str, float, float]

SPEED_ROWS = {
    "ecdhx25519": ["X25519"],
    "ecdhp256": ["P-256 ECDH"],
    "ecdsap256": ["P-256 signing", "P-256 verification"],
    "curveSM2": ["SM2 signing", "SM2 verification"],
    "-bytes 16384 -evp sm3": ["SM3 of 16 KiB"],
}


def run(command: list[str], environment: dict[str, str], folder: str | None = None) -> str:
    done = subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout + done.stderr


def speed(openssl: Installation, environment: dict[str, str], options: str) -> list[float]:
    """Each line of results starts with a count and ends with its seconds."""
    text = run([openssl.program, "speed", "-mr", "-seconds", "1", *options.split()], environment)
    results = re.findall(r"(?m)^\+R\d*:(\d+):.*:([\d.]+)$", text)
    return [int(count) / float(seconds) for count, seconds in results]


def speed_turns(openssl: Installation, rounds: int) -> Iterator[Turn]:
    sides = openssl.environment(None), openssl.environment(make("provec.so"))
    for _ in range(rounds):
        for options, names in SPEED_ROWS.items():
            rates = [speed(openssl, side, options) for side in sides]
            yield from zip((f"`speed`: {name}" for name in names), *rates, strict=True)


def program_turns(openssl: Installation, name: str, turns: int) -> Iterator[Turn]:
    alone = openssl.environment(None)
    modules = {"OPENSSL_MODULES": str(make("provec.so").parent)}
    request = "req -x509 -newkey ec -pkeyopt group:P-256 -nodes -subj /CN=localhost"
    request += " -keyout server.key -out server.crt"
    with tempfile.TemporaryDirectory() as folder:
        run([openssl.program, *request.split()], alone, folder)
        text = run(
            [str(make(f"provider/{name}")), str(CONFIG), str(turns)], alone | modules, folder
        )
    for line in text.splitlines():
        row, without, with_it = line.split("\t")
        yield row, float(without), float(with_it)


def table(turns: list[Turn]) -> str:
    rows = defaultdict(list)
    for name, *rates in turns:
        rows[name].append(rates)
    lines = ["| Operation | A second, without | With | Ratio |", "| --- | --: | --: | --: |"]
    for name, pairs in rows.items():
        without, with_it = map(median, zip(*pairs, strict=True))
        ratio = median(new / old for old, new in pairs)
        lines.append(f"| {name} | {without:,.0f} | {with_it:,.0f} | {ratio:.2f} |")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench-provider BENCH_FLAGS=", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="of `openssl speed`, 14 s each")
    parser.add_argument("--turns", type=int, default=41, help="of 20 calls or handshakes a side")
    options = parser.parse_args()
    for openssl in filter(None, [Installation(), second()]):
        listing = run(
            [openssl.program, "list", "-providers", "-verbose"],
            openssl.environment(make("provec.so")),
        )
        tier = re.findall(r"(?s)name: provec.*?build info: (\w+)", listing)[0]
        version = run([openssl.program, "version"], openssl.environment(None)).split()[1]
        turns = list(speed_turns(openssl, options.rounds))
        for program in ("time_calls", "time_handshakes"):
            turns += program_turns(openssl, program, options.turns)
        print(f"OpenSSL {version}, tier {tier}\n\n{table(turns)}\n", flush=True)


if __name__ == "__main__":
    main()
