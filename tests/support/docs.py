"""The examples in a page of the docs."""

import re

from support.build import ROOT


def examples(page: str, language: str, section: str | None = None) -> str:
    """Every fenced block of that language, in the page or under one heading, as one program."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    if section:
        text = re.split(r"\n##+ ", text.partition(f"# {section}\n")[2])[0]
    blocks = re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    assert blocks, f"{page} has no {language} block"
    return "\n".join(blocks)
