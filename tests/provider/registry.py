"""A scenario is a function that uses libcrypto, and gives an outcome that does not vary between
runs. test_api.py runs each with and without the provider, and compares."""

import itertools
from functools import partial

SCENARIOS = {}


def scenario(*choices, calls=None):
    """Registers the function for each combination of the choices.

    `calls` is the set of provec's functions that must run, no more and no fewer, or a function that
    gives it from the same choices.
    """

    def register(function):
        for chosen in itertools.product(*choices):
            name = "-".join([function.__name__, *map(str, chosen)])
            expected = calls(*chosen) if callable(calls) else calls
            SCENARIOS[name] = partial(function, *chosen), expected or set()
        return function

    return register
