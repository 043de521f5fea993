"""Choosing the runs that the 256 codes of a table stand for."""

from .._core import core
from ._file import Code

CODES = core.TABLE_LIMITS["codes"]


def choose_codes(counts: list[int], block: int) -> list[Code]:
    """Common entries get more lengths to choose from. Every entry that occurs gets length 1."""
    weights = {entry: count**0.5 for entry, count in enumerate(counts) if count}
    spare, total = CODES - len(weights), sum(weights.values())
    return [
        (entry, length)
        for entry, weight in weights.items()
        for length in _lengths(1 + int(spare * weight / total), block)
    ]


def _lengths(count: int, block: int) -> list[int]:
    """From 1, in steps of one and then ever larger."""
    lengths = [1]
    longest = min(block, count**2)
    while len(lengths) < count and lengths[-1] < longest:
        growth = (longest / lengths[-1]) ** (1 / (count - len(lengths)))
        lengths.append(max(lengths[-1] + 1, round(lengths[-1] * growth)))
    return lengths
