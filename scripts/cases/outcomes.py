"""Runs calls, each of which has `run` and `to_json`, and writes down what Python did."""

import re

from . import values


def outcome_of(call):
    try:
        return call.run()
    except Exception as error:
        return error


def is_affordable(call):
    """A size that a mutation made huge would exhaust memory here."""
    template, operand = getattr(call, "template", ""), getattr(call, "operand", None)
    stars = operand[:-1] if "*" in template and isinstance(operand, tuple) else ()
    if any(isinstance(size, int) and 10**7 < abs(size) < 2**36 for size in stars):
        return False
    return not re.search(r"(?<![.\d])\d{7,19}(?!\d)|\.\d{7,10}(?!\d)", template)


def is_comparable(outcome):
    """Leaves out the documented differences: huge results, methods, and messages with surrogates."""
    if isinstance(outcome, Exception):
        return not isinstance(outcome, MemoryError) and not re.search(r"[\ud800-\udfff]|(\\[xu]d|U\+D)[89a-fA-F]..", str(outcome))
    return len(outcome) < 100_000 and "<built-in" not in outcome


def stream(a_call, rng, **options):
    """An endless stream of (call, result or exception)."""
    while True:
        call = a_call(rng, **options)
        if is_affordable(call) and is_comparable(outcome := outcome_of(call)):
            yield call, outcome


def to_json(call, outcome):
    if isinstance(outcome, Exception):
        return call.to_json() | {"error": type(outcome).__name__, "message": str(outcome)}
    return call.to_json() | {"result": values.text_to_json(outcome)}
