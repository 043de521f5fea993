"""From a line's score and proof to the words for it, the same in the commands and on the page."""

from typing import Literal, NamedTuple

from damcore_support.catalogue import _, ngettext

from ..board import Board
from ..pieces import Color
from .analysis import Line

LEVEL = 0.15  # in men; less than this is no advantage worth naming
DRAWISH, DEAD_DRAWN, WINNING = 0.8, 0.9, 0.95  # chances
# A larger score does not count men: it marks an ending that the tables give as won.
LARGEST_LEAD_IN_MEN = 10

Kind = Literal[
    "won",
    "drawn",
    "table_win",
    "won_in_theory",
    "winning",
    "better",
    "drawish",
    "level",
    "unclear",
]

_WORDS: dict[Kind, str] = {
    "drawn": _("draw"),
    "table_win": _("{side} wins, by the endgame tables"),
    "won_in_theory": _("{side} wins in theory, but a draw count may run out first"),
    "winning": _("{side} is better, and should win"),
    "better": _("{side} is better"),
    "drawish": _("probably a draw"),
    "level": _("about level"),
    "unclear": _("unclear, as the score says little here"),
}
_CERTAINTIES = {
    None: _("an estimate, which a longer search may change"),
    "upper_bound": _("the win is proven, but a quicker one may exist"),
    "exact": _("proven, and no win is quicker"),
    "tables": _("known from the endgame tables"),
}


class Assessment(NamedTuple):
    kind: Kind
    side: Color | None  # that wins or is better
    words: str  # "White is better"
    certainty: str
    men: float | None  # the score, for the side to move; None where a number would mislead


def assess(board: Board, line: Line) -> Assessment:
    """Of a line that starts on this board."""
    kind = _kind_of(line)
    is_ahead = line.theory == "win" if kind == "won_in_theory" else line.score > 0
    leader = board.turn if is_ahead else board.turn.opponent
    if kind == "won":
        words: str = _(
            "{side} wins by force in {distance}", side=leader.title, distance=distance(line)
        )
    else:
        words = _WORDS[kind].format(side=leader.title)
    certainty = _CERTAINTIES[line.proof]
    if kind == "table_win":
        certainty = _("known from the endgame tables, which leave the draw counts aside")
    elif kind == "drawn" and line.proof == "exact":
        certainty = _("the game is drawn by the rules")
    is_off_the_scale = kind == "winning" and abs(line.score) > LARGEST_LEAD_IN_MEN
    has_number = not (line.proof or is_off_the_scale or kind in ("table_win", "won_in_theory"))
    return Assessment(
        kind,
        None if kind in ("drawn", "drawish", "level", "unclear") else leader,
        words,
        certainty,
        line.score if has_number else None,
    )


def distance(line: Line) -> str:
    """Of a forced result."""
    plies = ngettext("{n} ply", "{n} plies", abs(line.plies_to_win or 0))
    return _("at most {distance}", distance=plies) if line.proof == "upper_bound" else plies


def _kind_of(line: Line) -> Kind:
    if line.proof:
        return "drawn" if line.plies_to_win is None else "won"
    if line.theory in ("win", "loss"):
        # The score fades as a draw count runs out.
        lead = line.score if line.theory == "win" else -line.score
        return "table_win" if lead > LARGEST_LEAD_IN_MEN else "won_in_theory"
    win, draw, loss = line.chances
    if abs(line.score) < LEVEL and draw < DEAD_DRAWN:
        return "level"
    if draw >= DRAWISH:
        return "drawish"
    if win == loss:  # such a lead has won no more games
        return "unclear"
    return "winning" if max(win, loss) >= WINNING else "better"
