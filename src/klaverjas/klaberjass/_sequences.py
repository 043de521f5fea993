"""Sequences, their contest, and what the contest proves about a hand."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache

from damcore_support.catalogue import _
from damcore_support.checks import quoted, true_or_false, whole_number

from .._errors import InvalidCardError, InvalidDealError
from .._input.notation import parse_rank
from .._pack import PACK, RANKS, SUITS, cards_of

Run = tuple[str, ...]
# Length, top rank and whether it is in trumps, as far as that is known; () is no sequence.
Strength = tuple[int, ...]


@dataclass(frozen=True)
class Announcement:
    """What a player said of their best sequence. `length` is 0 for none; `top` (a rank) is only
    said on equal lengths, and `in_trumps` only on equal tops."""

    length: int = 0
    top: str | None = None
    in_trumps: bool | None = None

    def __post_init__(self) -> None:
        length = whole_number(_("the length of a sequence"), self.length, 0, 8)
        if length in (1, 2):
            raise InvalidDealError(
                _("a sequence has at least three cards, not {length}", length=length)
            )
        if self.top is not None:
            with suppress(InvalidCardError):  # refused below
                object.__setattr__(self, "top", parse_rank(self.top))
        if self.top is not None and (not length or self.top not in RANKS[length - 1 :]):
            raise InvalidDealError(
                _("no sequence of {length} has {top} on top", length=length, top=quoted(self.top))
            )
        if self.in_trumps is not None and self.top is None:
            raise InvalidDealError(_("whether a sequence is in trumps is said after its top card"))
        if self.in_trumps is not None:
            true_or_false("in_trumps", self.in_trumps)

    @property
    def _strength(self) -> Strength:
        top = None if self.top is None else RANKS.index(self.top)
        parts = (self.length or None, top, self.in_trumps)
        return tuple(int(part) for part in parts if part is not None)


def announcement(strength: Strength) -> Announcement:
    return Announcement(
        strength[0] if strength else 0,
        RANKS[strength[1]] if len(strength) > 1 else None,
        bool(strength[2]) if len(strength) > 2 else None,
    )


@cache
def _runs_in_suit(suit: int, holding: int) -> tuple[Run, ...]:
    runs, start = [], 0
    for rank in range(len(RANKS) + 1):
        if not holding >> rank & 1:
            if rank - start >= 3:
                runs.append(PACK[8 * suit + start : 8 * suit + rank])
            start = rank + 1
    return tuple(runs)


def runs_in(hand: int) -> list[Run]:
    return [run for suit in range(4) for run in _runs_in_suit(suit, hand >> 8 * suit & 255)]


def worth(runs: Iterable[Run]) -> int:
    return sum(20 if len(run) == 3 else 50 for run in runs)


def best_strength(runs: Iterable[Run], trump: str) -> Strength:
    return max(((len(r), RANKS.index(r[-1][0]), int(r[0][1] == trump)) for r in runs), default=())


def as_said(strength: Strength, other: Strength) -> Strength:
    """A player says no more than it takes to settle the contest."""
    equal = 0
    while equal < min(len(strength), len(other)) and strength[equal] == other[equal]:
        equal += 1
    return strength[: equal + 1]


def parse_runs(cards: int) -> list[Run]:
    runs = runs_in(cards)
    for card in cards_of(cards):
        if not any(card in run for run in runs):
            problem = _("{card} is shown, but is in no sequence of three or more cards of one suit")
            raise InvalidDealError(problem.format(card=card))
    return runs


@lru_cache(maxsize=64)
def fitting_holdings(
    suit: int, known: int, possible: int, said: Strength, shown: tuple[Run, ...], trump: str
) -> list[tuple[int, bool]]:
    """The subsets of `possible` that, with the `known` cards, fit what was said and shown.

    Each comes with whether it bears out the announcement, which some suit must.
    """
    shown_here = tuple(run for run in shown if run[0][1] == SUITS[suit])
    fitting, holding = [], 0
    while True:
        runs = _runs_in_suit(suit, known | holding)
        best = best_strength(runs, trump)[: max(len(said), 1)] if runs else ()
        if runs == shown_here if shown else best <= said:
            fitting.append((holding, best == said))
        holding = (holding - possible) & possible
        if not holding:
            return fitting
