"""Signals (seinen): which sides give them, and what one says. The core knows which card is one."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec import Struct

from damcore_support.catalogue import _
from damcore_support.checks import one_of

from ..._input.keys import parsed
from ..._pack import SIDES

SIGNALS = ("none", "standard")
# In the core's order.
KINDS = ("encourages", "discourages", "has_ten", "has_jack")

# The same for both sides, or by side.
Signals = str | Mapping[str, str]


@dataclass(frozen=True)
class Signal:
    """With `card`, `seat` said that it holds the card `about`, or if it discourages, that it does
    not. `kind` is `encourages` (opseinen), `discourages` (afseinen), `has_ten` (aas seinen) or
    `has_jack` (kleintje boer). It need not be true."""

    seat: str
    card: str
    kind: str
    about: str


class _BySide(Struct):
    NS: str
    EW: str


def checked_signals(signals: object) -> Signals:
    what = _("the signals")
    if not isinstance(signals, Mapping):
        return one_of(what, signals, SIGNALS)
    given = parsed(signals, _BySide, what)
    by_side = {side: one_of(what, getattr(given, side), SIGNALS) for side in SIDES}
    return by_side if len(set(by_side.values())) > 1 else by_side[SIDES[0]]


def signalling_sides(signals: Signals) -> int:
    """A bit for each."""
    names = [signals if isinstance(signals, str) else signals[side] for side in SIDES]
    return sum((name != "none") << number for number, name in enumerate(names))
