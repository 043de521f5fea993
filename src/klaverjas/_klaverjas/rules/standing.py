"""The state of a match, for a player who wants to win it."""

import re
from dataclasses import asdict, dataclass, replace
from typing import Self

from damcore_support.catalogue import _
from damcore_support.checks import quoted, whole_number

from ..._input.keys import parsed

MAX_DEALS = 100
MAX_TARGET = 10_000
MAX_TOTAL = 100_000

_TOTAL = r"(\d{1,3}[.,]\d{3}|\d{1,9})"
_TOTALS = re.compile(rf"\s*{_TOTAL}(?:\s*(?:[-–—−:/,]|to|tegen)\s*|\s+){_TOTAL}\s*")


@dataclass(frozen=True)
class Standing:
    """The totals before a deal, and either `deals_left`, this one included, or the `target`.

    In a view `ours` is the total of the seat's own side; in a deal it is that of N-S.
    """

    ours: int
    theirs: int
    deals_left: int | None = None
    target: int | None = None

    def __post_init__(self) -> None:
        if (self.deals_left is None) == (self.target is None):
            raise ValueError(_("a standing needs either the number of deals left or the target"))
        checked = {
            "ours": whole_number(_("a total"), self.ours, 0, MAX_TOTAL),
            "theirs": whole_number(_("a total"), self.theirs, 0, MAX_TOTAL),
        }
        if self.target is None:
            what = _("the number of deals left, this one included,")
            checked["deals_left"] = whole_number(what, self.deals_left, 1, MAX_DEALS)
        else:
            checked["target"] = checked_target(self.target)
            if is_won(self.ours, self.theirs, self.target):
                raise ValueError(
                    _("at {ours}-{theirs} a match to {target} is over", **self.to_dict())
                )
        vars(self).update(checked)

    @classmethod
    def parse(cls, totals: str, deals_left: int | None = None, target: int | None = None) -> Self:
        """Reads totals such as "1200-1350", ours first."""
        if not (found := _TOTALS.fullmatch(totals[:100])):
            raise ValueError(
                _("a standing is two totals, such as 1200-1350, not {text}", text=quoted(totals))
            )
        ours, theirs = (int(re.sub("[.,]", "", total)) for total in found.groups())
        return cls(ours, theirs, deals_left, target)

    def to_dict(self) -> dict[str, int]:
        return {name: value for name, value in asdict(self).items() if value is not None}


def checked_target(target: object) -> int:
    return whole_number(_("the target"), target, 1, MAX_TARGET)


def is_won(ours: int, theirs: int, target: int) -> bool:
    """Sides that reach the target with the same total play on."""
    return max(ours, theirs) >= target and ours != theirs


def checked_standing(standing: object) -> Standing | None:
    if standing is None or isinstance(standing, Standing):
        return standing
    return parsed(standing, Standing, _("the standing"))


def seen_from(seat: str, standing: Standing | None) -> Standing | None:
    """A deal's standing, as it is for this seat."""
    if standing is None or seat in "NS":
        return standing
    return replace(standing, ours=standing.theirs, theirs=standing.ours)


def for_core(standing: Standing | None) -> tuple[int, int, int, int]:
    if standing is None:
        return 0, 0, 0, 0
    return standing.ours, standing.theirs, standing.deals_left or 0, standing.target or 0
