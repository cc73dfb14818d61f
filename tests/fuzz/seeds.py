"""Writes a fuzz target's first inputs, made from the known answers: seeds.py TARGET FOLDER."""

import base64
import json
import sys
from pathlib import Path

from support.build import ROOT
from support.package import provec

FIELDS = {"point": ("point", "public"), "signature": ("signature",), "ciphertext": ("ciphertext",)}


def known(fields):
    for path in sorted((ROOT / "tests/known_answers").glob("*.json")):
        for case in json.loads(path.read_text())["cases"]:
            yield from (bytes.fromhex(case[field]) for field in fields if field in case)


def key_files():
    yield from (path.read_bytes() for path in sorted((ROOT / "tests/key_files").glob("*.der")))
    for curve in ("x25519", "p256", "sm2"):
        private = provec.load_private_key("5a" * 32, curve=curve)
        for key in (private, private.public_key()):
            yield from (key.to_der(), key.to_pem(), key.to_bytes().hex().encode())
            yield from (key.to_jwk(), key.to_bytes(), base64.b64encode(key.to_bytes()))
        if curve != "x25519":
            yield from (private.to_der(format="sec1"), private.to_pem(format="sec1"))


if __name__ == "__main__":
    target, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(key_files() if target == "key_file" else known(FIELDS[target])):
        (folder / f"seed-{index}").write_bytes(seed)
