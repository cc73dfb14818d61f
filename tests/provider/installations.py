"""An installed OpenSSL, and the environment that runs it with or without the provider."""

import os
from dataclasses import dataclass
from pathlib import Path

from support.build import ROOT

CONFIG = ROOT / "bindings/openssl/provec.cnf"


@dataclass(frozen=True)
class Installation:
    prefix: Path | None = None  # None is the system's

    @property
    def program(self) -> str:
        return str(self.prefix / "bin/openssl") if self.prefix else "openssl"

    def environment(self, module: Path | None) -> dict[str, str]:
        """With no module, the default provider is alone. The machine's own config is never read."""
        chosen = {"OPENSSL_CONF": str(CONFIG) if module else os.devnull}
        if module:
            chosen["OPENSSL_MODULES"] = str(module.parent)
        if self.prefix:
            chosen["LD_LIBRARY_PATH"] = str(self.prefix / "lib")
        return os.environ | chosen


def second() -> Installation | None:
    prefix = os.environ.get("SECOND_OPENSSL")
    return Installation(Path(prefix).resolve()) if prefix else None
