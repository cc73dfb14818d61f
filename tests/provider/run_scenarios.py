"""Runs every scenario under the OPENSSL_CONF that is set, and prints what each gave as JSON."""

import json
import os
import sys
import traceback

from provider import evp, key_scenarios, secret_scenarios, signature_scenarios  # noqa: F401
from provider.registry import SCENARIOS


def main():
    report = {}
    with open(os.environ["PROVEC_TRACE"]) as trace:
        for name, (function, expected) in SCENARIOS.items():
            print(name, file=sys.stderr)  # for a crash
            group = function.func.__module__.removeprefix("provider.")
            report[name] = entry = {"group": group, "expected": sorted(expected)}
            try:
                entry["outcome"] = function()
            except Exception:
                entry["exception"] = traceback.format_exc()
            entry["errors"], entry["calls"] = evp.errors(), sorted(set(trace.read().split()))
    json.dump(report, sys.stdout, default=lambda v: v.hex() if isinstance(v, bytes) else sorted(v))


if __name__ == "__main__":
    main()
