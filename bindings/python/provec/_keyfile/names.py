"""Tells a file's name from a key by its looks. It may be a secret, so no file is looked up."""

import re

FILE_NAME = (
    "this looks like a file's name or path, not a key: the content of the key file belongs here"
)

EXTENSION = re.compile(r"\.[A-Za-z]\w{0,4}\Z")
SHORT_NAME = re.compile(r"[\w.-]{1,31}")


def is_wordy(text: str) -> bool:
    """Whether text has too few capitals and digits to be random, as one key in a million has."""
    capitals, digits = sum(map(str.isupper, text)), sum(map(str.isdigit, text))
    return not text.endswith("=") and (capitals < 4 or capitals + digits < 8)


def is_file_name(text: str) -> bool:
    if len(text.splitlines()) != 1 or len(text) > 4096:
        return False
    if EXTENSION.search(text) or SHORT_NAME.fullmatch(text) or re.match(r"\w:\\|[.~]+/", text):
        return True
    return ("/" in text or "\\" in text) and (is_wordy(text) or "_" in text or "-" in text)
