"""The examples in a page of the docs."""

import re

from support.build import ROOT


def examples(page: str, language: str) -> str:
    """Every fenced block of that language, in order, as one program."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    blocks = re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    assert blocks, f"{page} has no {language} block"
    return "\n".join(blocks)
