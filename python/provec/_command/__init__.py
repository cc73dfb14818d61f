"""The provec command: runs one action, and turns each kind of failure into its exit code."""

import signal
import sys
import traceback
from collections.abc import Sequence

from .._errors import BadSignatureError, DecryptionError, Error, InvalidInputError, InvalidKeyError
from .arguments import parse
from .failures import Exit, UsageError

# The first match counts.
EXIT_CODES: dict[type[Exception], Exit] = {
    BadSignatureError: Exit.REJECTED,
    DecryptionError: Exit.REJECTED,
    UsageError: Exit.USAGE,
    InvalidKeyError: Exit.INPUT,
    InvalidInputError: Exit.INPUT,
    Error: Exit.SYSTEM,
    OSError: Exit.SYSTEM,
}


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename is not None:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def main(argv: Sequence[str] | None = None) -> int:
    # As exceptions, these signals unwind through the code that removes an unfinished file.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda caught, _: sys.exit(128 + caught))
    options = parse(argv)
    try:
        options.action(options)
    except tuple(EXIT_CODES) as error:
        print(f"provec {options.command}: {_describe(error)}", file=sys.stderr)
        return next(code for kind, code in EXIT_CODES.items() if isinstance(error, kind))
    except Exception:  # left to Python, this would exit with the code of a bad signature
        traceback.print_exc()
        return Exit.SYSTEM
    return Exit.OK
