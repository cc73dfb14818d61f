"""The provec command: runs one action, and turns each kind of failure into its exit code."""

import io
import signal
import sys
import traceback
from argparse import Namespace
from collections.abc import Sequence
from contextlib import redirect_stdout

from .._errors import BadSignatureError, DecryptionError, Error, InvalidInputError, InvalidKeyError
from . import arguments, descriptors, standard_error
from .failures import Exit, UsageError
from .outputs import Output

# The first match counts.
EXIT_CODES: dict[type[Exception], Exit] = {
    BadSignatureError: Exit.REJECTED,
    DecryptionError: Exit.REJECTED,
    UsageError: Exit.USAGE,
    InvalidKeyError: Exit.INPUT,
    InvalidInputError: Exit.INPUT,
    Error: Exit.SYSTEM,
    OSError: Exit.SYSTEM,
    MemoryError: Exit.SYSTEM,
}


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename is not None:
        return f"{error.filename}: {error.strerror}"
    return "out of memory" if isinstance(error, MemoryError) else str(error)


def _parse(argv: Sequence[str] | None) -> Namespace:
    """argparse would not notice that --help or --version could not be written."""
    text = io.StringIO()
    try:
        with redirect_stdout(text):
            return arguments.parse(argv)
    except SystemExit as end:
        if not end.code:
            Output(descriptors.STANDARD, []).write([text.getvalue().encode()])
        raise


def _run(argv: Sequence[str] | None) -> Exit:
    name = "provec"
    try:
        descriptors.reserve_standard()
        options = _parse(argv)
        name = f"provec {options.command}"
        arguments.find_inputs(options)
        options.action(options)
    except tuple(EXIT_CODES) as error:
        sys.stderr.write(f"{name}: {_describe(error)}\n")
        return next(code for kind, code in EXIT_CODES.items() if isinstance(error, kind))
    return Exit.OK


def main(argv: Sequence[str] | None = None) -> int:
    # As exceptions, these signals unwind through the code that restores the terminal.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda caught, _: sys.exit(128 + caught))
    with standard_error.dispensable():
        try:
            return _run(argv)
        except Exception:  # left to Python, this would exit with the code of a bad signature
            traceback.print_exc()
            return Exit.SYSTEM
