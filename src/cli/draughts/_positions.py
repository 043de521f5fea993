"""How the commands show a position, its lines and its verdict."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence

from damcore import VARIANTS, Board, Line, Move, Outcome
from damcore.engine.assessment import assess
from damcore.lab.analyses import Position
from damcore_support.catalogue import _, capitalised, pgettext

from ..output import printable, say

LABEL_WIDTH = 11
USUAL_WIDTH, NARROWEST_TEXT = 80, 20
_GLUE = "\0"  # keeps a number on the line of its move


class Moves(str):
    """A line of play. Unlike other text, it is wrapped in a file or a pipe too."""


# A label, or None to go on under the last one, and its text.
Row = tuple[str | None, str]


def print_position(board: Board, name: str = "") -> None:
    if name:
        say(printable(name), bold=True)
    say(f"{board}\n\n{board.fen()}")
    say(capitalised(_("{side} to move", side=board.turn.title)))
    say()


def print_outcome(board: Board, outcome: Outcome) -> None:
    say(outcome.described(VARIANTS[board.variant]), bold=True)


def outcome_record(outcome: Outcome | None) -> dict[str, str] | None:
    return None if outcome is None else {"result": outcome.result, "reason": outcome.reason}


def print_rows(rows: Sequence[Row], bold_rows: int = 0) -> None:
    labels = [f"{printable(label)}: " if label else "" for label, text in rows]
    indent, columns = max(LABEL_WIDTH, *map(len, labels)), terminal_columns()
    for index, (label, text) in enumerate(zip(labels, (row[1] for row in rows), strict=True)):
        words, width = printable(text), columns or sys.maxsize
        if isinstance(text, Moves):
            words, width = words.replace(". ", f".{_GLUE}"), columns or USUAL_WIDTH
        wrapped = textwrap.fill(
            words,
            max(width, indent + NARROWEST_TEXT),
            initial_indent=label.ljust(indent),
            subsequent_indent=" " * indent,
            break_on_hyphens=False,
            break_long_words=False,
        )
        say(wrapped.replace(_GLUE, " "), bold=index < bold_rows or None)


def terminal_columns() -> int:
    """0 if the output goes to a file or a pipe."""
    return shutil.get_terminal_size((0, 0)).columns


def under(label: str, texts: Iterable[str]) -> list[Row]:
    return [(None if index else label, text) for index, text in enumerate(texts)]


def numbered(position: Position, moves: Sequence[Move], ply: int = 1) -> Moves:
    """As in "24... 19-23 25. 28x19 14x23". The first is played at that ply from the position."""
    words = []
    first = 2 * position.move_number + is_reply(position.board) + ply - 1
    for count, move in enumerate(moves, start=first):
        if count % 2 == 0 or count == first:
            words.append(f"{count // 2}{'...' if count % 2 else '.'}")
        words.append(str(move))
    return Moves(" ".join(words))


def is_reply(board: Board) -> bool:
    return board.turn != VARIANTS[board.variant].first_to_move


def verdict_text(board: Board, line: Line, depth: int | None = None) -> str:
    """With the score, if that is a number of men."""
    assessment = assess(board, line)
    if assessment.men is None:
        return assessment.words
    message = (
        _("{verdict} ({score} for {side})")
        if depth is None
        else _("{verdict} ({score} for {side}, depth {depth})")
    )
    score = men_text(board, assessment.men, _("{score:+.2f}"))
    return message.format(verdict=assessment.words, score=score, side=board.turn.title, depth=depth)


def men_text(board: Board, men: float, form: str) -> str:
    """A bare number in a game where a man has no worth."""
    number = form.format(score=men)
    return number if VARIANTS[board.variant].no_moves_wins else _("{score} men", score=number)


def short_score(board: Board, line: Line) -> str:
    """For a column."""
    assessment = assess(board, line)
    is_ahead = assessment.side == board.turn
    if assessment.men is not None:
        return _("{score:+.2f}", score=assessment.men)
    if line.plies_to_win is not None:
        plies = f"{'<=' * (line.proof == 'upper_bound')}{abs(line.plies_to_win)}"
        return (_("win in {plies}") if is_ahead else _("loss in {plies}")).format(plies=plies)
    if assessment.side is None:
        return assessment.words
    if assessment.kind == "winning":
        return pgettext("score", "winning") if is_ahead else pgettext("score", "losing")
    return _("table win") if is_ahead else _("table loss")


def table_rows(command: str | None) -> list[Row]:
    message = _("endgame tables would settle this position; run `{command}`")
    return [(_("Tables"), message.format(command=command))] if command else []
