"""Numbers as GUIs and people write them."""

import math

from damcore_support.catalogue import _
from damcore_support.checks import quoted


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
