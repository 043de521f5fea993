"""Checks on the values that callers pass, with messages that name the argument."""

import math
import operator
import re
import reprlib
from collections.abc import Sequence
from numbers import Real
from typing import SupportsIndex, cast

from .catalogue import _

MAX_SECONDS = 365 * 24 * 3600
# Control characters but tab and line feed, and those that reverse the direction of a line.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def whole_number(name: str, value: object, lowest: int, highest: int | None = None) -> int:
    """Also accepts a float that is whole, since people write a million nodes as 1e6."""
    number = None
    if isinstance(value, float) and value.is_integer():
        number = int(value)
    elif isinstance(value, SupportsIndex) and not isinstance(value, bool):
        number = operator.index(value)
    if number is None or number < lowest or (highest is not None and number > highest):
        message = (
            _("{name} must be a whole number of at least {lowest:,}, not {value}")
            if highest is None
            else _("{name} must be a whole number from {lowest:,} to {highest:,}, not {value}")
        )
        bounds = {"lowest": lowest, "highest": highest}
        raise ValueError(message.format(name=name, value=quoted(value), **bounds))
    return number


def read_real(name: str, text: str) -> float:
    """A finite number, with a decimal point or a decimal comma."""
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(_("{name} must be a number, not {text}", name=name, text=quoted(text)))
    return number


def read_count(name: str, text: str) -> int:
    """A whole number, also as 1e6."""
    number = read_real(name, text)
    if not number.is_integer() or "," in text:  # 10,000 is not ten
        message = _("{name} must be a whole number, not {text}", name=name, text=quoted(text))
        raise ValueError(message)
    return int(number)


def seed_number(seed: object) -> int:
    return whole_number(_("the seed"), seed, -(2**63), 2**128)


def seconds(name: str, value: object) -> float:
    number = cast("float", value)
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < number <= MAX_SECONDS:
        message = _("{name} must be seconds, above 0 and up to a year, not {value}")
        raise ValueError(message.format(name=name, value=quoted(value)))
    return float(number)


def one_of(name: str, value: object, choices: Sequence[str]) -> str:
    choice = value.strip().lower() if isinstance(value, str) else None
    if choice is None or choice not in choices:
        message = _("{name} must be one of {choices}, not {value}")
        raise ValueError(message.format(name=name, choices=", ".join(choices), value=quoted(value)))
    return choice


def true_or_false(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        message = _("{name} must be true or false, not {value}")
        raise ValueError(message.format(name=name, value=quoted(value)))
    return value


def quoted(value: object) -> str:
    """Users' input for a message: short however long or deep, with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return _("a huge number")
    text = repr(value[:60]) if isinstance(value, str) else reprlib.repr(value)
    return text if len(text) <= 44 else f"{text[:40]}...{text[0] * isinstance(value, str)}"


def without_controls(text: str) -> str:
    """The words of a file or another program, which must not command a terminal."""
    return _CONTROL.sub("?", text)
