"""Checks on values that come from callers and from files."""

import reprlib
from collections.abc import Sequence


def quoted(value: object) -> str:
    """Short, however long or deep the value is."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return reprlib.repr(value)


def one_of(value: object, names: Sequence[str], what: str) -> str:
    name = value.strip().lower() if isinstance(value, str) else None
    if name is None or name not in names:
        raise ValueError(f"{what} must be one of {', '.join(names)}, not {quoted(value)}")
    return name


def whole_number(value: object, least: int, most: int, what: str) -> int:
    number = value.__index__() if hasattr(value, "__index__") else None
    if isinstance(value, float) and value.is_integer():
        number = int(value)
    if number is None or isinstance(value, bool) or not least <= number <= most:
        raise ValueError(
            f"{what} must be a whole number from {least:,} to {most:,}, not {quoted(value)}"
        )
    return int(number)


def seed_number(seed: object) -> int:
    return whole_number(seed, -(2**63), 2**128, "the seed")


def true_or_false(value: object, what: str) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{what} must be true or false, not {quoted(value)}")
    return value
