"""Putting facts into words. All text can still be translated."""

from collections.abc import Sequence
from functools import partial

from damcore_support.catalogue import Text, _, capitalised, listed, ngettext, pgettext, translated

from ...board import Board, Move
from ...engine.analysis import Line
from ...pieces import Color
from ..judging.material import Pieces
from .facts import Fact
from .phrases import PHRASES

_SIDES = pgettext("in a sentence", "White"), pgettext("in a sentence", "Black")
SIGNED = _("{score:+.2f}")
_NUMBERS = (
    _("two"),
    _("three"),
    _("four"),
    _("five"),
    _("six"),
    _("seven"),
    _("eight"),
    _("nine"),
    _("ten"),
)


def fact(
    kind: str,
    board: Board,
    side: Color,
    line: Sequence[Move] = (),
    squares: Sequence[int] = (),
    /,
    **values: object,
) -> Fact:
    phrase = PHRASES[kind]
    if len(line) == 1 and ("{first}" in phrase or "{reply}" in phrase):
        phrase = Text(partial(without_line, phrase))
    text = phrase.format(
        side=side_name(side),
        opponent=side_name(side.opponent),
        line=line_text(line),
        first=line[0] if line else "",
        **values,
    )
    return Fact(kind, capitalised(text), side, board.fen(), tuple(line), tuple(squares))


def without_line(phrase: str, lang: str) -> str:
    """For a line of one move, which the sentence has named already."""
    return translated(phrase, lang).replace(": {line}", "")


def line_text(line: Sequence[Move]) -> str:
    return " ".join(map(str, line))


def side_name(side: Color) -> str:
    return _SIDES[side]


def number(count: int) -> str:
    """In words up to ten."""
    return _NUMBERS[count - 2] if 0 <= count - 2 < len(_NUMBERS) else str(count)


def pieces(counted: Pieces) -> str:
    men, kings = counted
    parts = [ngettext("a king", "{count} kings", kings, count=number(kings))] if kings else []
    parts += [ngettext("a man", "{count} men", men, count=number(men))] if men else []
    return listed(parts)


def men_on(squares: Sequence[int]) -> str:
    """As in "two men (26, 35)"."""
    men, on = pieces(Pieces(len(squares))), ", ".join(map(str, squares))
    return _("{men} ({squares})", men=men, squares=on) if squares else pgettext("men", "none")


def moves(plies: int) -> str:
    """So many plies as moves of the side that makes the first and the last of them."""
    count = (abs(plies) + 1) // 2
    return ngettext("one move", "{count} moves", count, count=number(count))


def score(line: Line) -> str:
    if line.plies_to_win is None:
        return SIGNED.format(score=line.score)
    return _("a forced loss") if line.score < 0 else _("a forced win")


def net(taken: Pieces, given: Pieces) -> str:
    """As in "two men" or "a king for a man"."""
    men, kings = taken.men - given.men, taken.kings - given.kings
    won = pieces(Pieces(max(men, 0), max(kings, 0)))
    paid = pieces(Pieces(max(-men, 0), max(-kings, 0)))
    return _("{won} for {paid}", won=won, paid=paid) if paid else won
