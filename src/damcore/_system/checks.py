"""Checks on the values that callers pass, with messages that name the argument."""

import operator
from numbers import Real
from typing import SupportsIndex

MAX_SECONDS = 365 * 24 * 3600


def whole_number(name: str, value: object, lowest: int, highest: int | None = None) -> int:
    """Also accepts a float that is whole, since people write a million nodes as 1e6."""
    number = None
    if isinstance(value, float) and value.is_integer():
        number = int(value)
    elif isinstance(value, SupportsIndex) and not isinstance(value, bool):
        number = operator.index(value)
    if number is None or number < lowest or (highest is not None and number > highest):
        allowed = f"of at least {lowest}" if highest is None else f"from {lowest} to {highest}"
        raise ValueError(f"{name} must be a whole number {allowed}, not {quoted(value)}")
    return number


def seconds(name: str, value: object) -> float:
    if (
        isinstance(value, bool)
        or not isinstance(value, Real)
        or not 0 < float(value) <= MAX_SECONDS
    ):
        raise ValueError(f"{name} must be seconds, above 0 and up to a year, not {quoted(value)}")
    return float(value)


def quoted(value: object) -> str:
    """Users' input as it goes into a message: short, and with control characters escaped."""
    text = repr(value[:60] if isinstance(value, str) else value)
    return text if len(text) <= 44 else f"{text[:40]}...{text[0] * isinstance(value, str)}"
