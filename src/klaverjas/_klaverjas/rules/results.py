"""The result of a deal, and the check of what a written deal claims about it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct

from damcore_support.catalogue import _
from damcore_support.checks import quoted
from damcore_support.typed_json import converted

from ..._play.tricks import Trick
from ...words import SEAT_NAMES


@dataclass(frozen=True)
class Result:
    """A line of the score sheet. `points` and `roem` are as taken in the tricks, by side;
    `score` is what is written down. `pit` is the side that took every trick, if any."""

    trump: str
    declarer: str
    points: dict[str, int]
    roem: dict[str, int]
    nat: bool
    pit: str | None
    score: dict[str, int]


class Claim(Struct):
    """The kinds from "roem" on are about one `trick`.

    A "seat" is its leader or its winner, and a bare "number" its points or its roem.
    """

    kind: Literal[
        "remark",
        "turned",
        "hand",
        "score",
        "nat",
        "pit",
        "roem",
        "stuk",
        "points",
        "number",
        "winner",
        "seat",
    ]
    value: Any
    line: int = 0
    trick: int = 0


def objections(
    claims: Sequence[Claim], tricks: Sequence[Trick], result: Result | None
) -> Iterator[str]:
    """A note for each claim that the cards do not bear out, or that could not be used."""
    for claim in claims:
        if note := _objection(claim, tricks, result):
            yield _("line {number}: {note}", number=claim.line, note=note) if claim.line else note


def _objection(claim: Claim, tricks: Sequence[Trick], result: Result | None) -> str | None:
    if claim.kind == "remark":
        return _("{text} is skipped as a remark", text=quoted(claim.value))
    if claim.kind == "turned":
        return _('trumps are taken to be turned; otherwise write "free choice"')
    if result is None:
        return _("the deal is not finished, so its score is ignored")
    if claim.kind == "hand":
        return _about_hand(claim.value, tricks)
    if claim.kind in ("score", "nat", "pit"):
        return _about_result(claim, result)
    if not 0 < claim.trick <= len(tricks):
        return _("there is no trick {trick}", trick=claim.trick)
    trick = tricks[claim.trick - 1]
    if _fits(claim, trick, result.trump):
        return None
    text = _("by the cards, trick {trick} goes to {seat} with {points} points and {roem} roem")
    return text.format(
        trick=claim.trick, seat=SEAT_NAMES[trick.winner], points=trick.points, roem=trick.roem
    )


def _fits(claim: Claim, trick: Trick, trump: str) -> bool:
    if claim.kind == "stuk":
        return {f"K{trump}", f"Q{trump}"} <= set(trick.cards)
    if claim.kind == "winner":
        return trick.winner in str(claim.value)
    right: dict[str, list[object]] = {
        "roem": [trick.roem],
        "points": [trick.points, trick.points + trick.roem],
        "number": [trick.points, trick.points + trick.roem, trick.roem],
        "seat": [trick.seats[0], trick.winner],
    }
    return claim.value in right[claim.kind]


def _about_hand(written: object, tricks: Sequence[Trick]) -> str | None:
    seats = {
        card: seat for each in tricks for card, seat in zip(each.cards, each.seats, strict=True)
    }
    for seat, cards in converted(written, dict[str, list[str]], "hand").items():
        if missing := [card for card in cards if seats.get(card) != seat]:
            text = _("by the tricks, this hand does not hold {cards}")
            return text.format(cards=" ".join(missing))
    return None


def _about_result(claim: Claim, result: Result) -> str | None:
    if claim.kind == "score":
        # People also write down what was taken, before nat.
        taken = {side: points + result.roem[side] for side, points in result.points.items()}
        fits = any(_is_score(claim.value, score) for score in (result.score, taken, result.points))
    else:
        makers = next(side for side in result.score if result.declarer in side)
        side = makers * result.nat if claim.kind == "nat" else result.pit
        fits = bool(side) and (claim.value is True or str(claim.value) in str(side))
    if fits:
        return None
    outcome = ", nat" * result.nat + ", pit" * bool(result.pit)
    text = _("the written result differs from that of the cards: NS {NS}, EW {EW}{outcome}")
    return text.format(outcome=outcome, **result.score)


def _is_score(written: object, score: dict[str, int]) -> bool:
    """By side, or two numbers in either order."""
    if isinstance(written, Mapping):
        return all(score.get(str(side).strip().upper()) == value for side, value in written.items())
    return written in ([score["NS"], score["EW"]], [score["EW"], score["NS"]])
