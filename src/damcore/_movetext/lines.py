"""The legal moves of a written line: of a game in a file, or of what someone types."""

import io
from dataclasses import replace
from itertools import pairwise

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from .._board import Move
from .._rules.position import Position
from .._text.fen import read_fen
from ..errors import InvalidFenError, InvalidMoveError
from ._scan import is_numbered_in_step, texts_of
from .draft import Sketch, Written
from .parser import Parser
from .resolve import Reading, Resolver
from .shorthand import spelled_out


def read_line(sketch: Sketch, start: Position, resolver: Resolver) -> tuple[Sketch, Reading]:
    """The line with one entry for each move, and its moves. The sketch stays as it is."""
    if sketch.has_setup:
        return sketch, _read_in_parts(sketch, start, resolver)
    reading = resolver.read(start.state, texts_of(sketch.moves))
    if not (reading.problem or _may_end_in_reply(sketch)):
        return sketch, reading
    longer = spelled_out(sketch, start)
    if texts_of(longer.moves) != texts_of(sketch.moves):
        other = resolver.read(start.state, texts_of(longer.moves))
        if not other.problem or len(other.moves) > len(reading.moves):
            return longer, other
    return sketch, reading


def _may_end_in_reply(sketch: Sketch) -> bool:
    branches = sketch.last.branches
    return bool(branches) and any(not move.count for each in branches for move in each.moves[:1])


def _read_in_parts(sketch: Sketch, start: Position, resolver: Resolver) -> Reading:
    """Each set-up starts a part."""
    entries, whole = [sketch.head, *sketch.moves], Reading([])
    starts = [at for at, entry in enumerate(entries) if entry.setup or not at]
    for first, stop in pairwise([*starts, len(sketch.moves)]):
        try:
            state = position_after(entries[first], start).state
        except InvalidFenError as error:
            whole.problem = error
            break
        part = resolver.read(state, texts_of(sketch.moves[first:stop]))
        whole.moves += part.moves
        if part.doubt and not whole.doubt:
            whole.doubt = first + part.doubt[0], part.doubt[1]
        if part.problem:
            whole.problem = part.problem
            break
    return whole


def position_after(entry: Written, reached: Position) -> Position:
    """The one that was reached, unless the text sets up another."""
    if not entry.setup:
        return reached
    return Position(reached.variant, read_fen(entry.setup[0], reached.variant)[0])


def misplaced_number(moves: list[Written], from_start: bool = False) -> tuple[str, int] | None:
    """The first move number that does not follow from the others, and its line."""
    if is_numbered_in_step(moves):
        return None
    numbered = [(at, move.count >> 1) for at, move in enumerate(moves) if move.count]
    origin, first = (0, 1) if from_start else numbered[0]
    for at, number in numbered:
        # Either side may have begun.
        if not -1 <= 2 * (number - first) - (at - origin) <= 1:
            if [n for _at, n in numbered] == [*range(first, first + len(moves))]:
                return None  # each ply has a number of its own
            message = _("move number {number} is out of place: moves may be missing")
            return message.format(number=number), moves[at].line
    return None


def in_numbered_order(sketch: Sketch) -> Sketch:
    """For a game that is printed in two or more columns. Any other line stays as it is."""
    rows: dict[int, list[Written]] = {}
    number = 0
    for move in sketch.moves:
        if move.count >> 1 not in (0, number) and (number := move.count >> 1) in rows:
            return sketch
        rows.setdefault(number, []).append(move)
    if not rows or max(rows) - min(rows) >= len(rows) or sketch.has_setup:
        return sketch
    return replace(sketch, moves=[move for number in sorted(rows) for move in rows[number]])


def typed_line(text: str) -> Sketch:
    """Refuses what a file would get a warning for, if that leaves the moves in doubt."""
    if not isinstance(text, str):
        raise InvalidMoveError(_("moves are text, not {kind}", kind=type(text).__name__))
    drafts = list(Parser(io.StringIO(text, newline=None), is_typed=True).drafts())
    for draft in drafts:
        if draft.tags or draft.main.has_setup:
            raise InvalidMoveError(_("a tag or a FEN has no place among moves"))
        if draft.error:
            raise InvalidMoveError(draft.error.reason)
        if draft.number > 1 and draft.main.moves:
            message = _("{move} comes after the result, or starts another game")
            raise InvalidMoveError(message.format(move=draft.main.moves[0].text))
        if draft.doubts:
            message = _("{doubt}. To make sure, put the words in {braces}")
            raise InvalidMoveError(message.format(doubt=draft.doubts[0].reason, braces="{braces}"))
    sketch = drafts[0].main if drafts else Sketch()
    if sketch.has_words and not sketch.moves:
        raise InvalidMoveError(_("{text} is not a move or a line of moves", text=quoted(text)))
    return in_numbered_order(sketch)


def typed_moves(text: str, start: Position) -> list[Move]:
    sketch, reading = read_line(typed_line(text), start, Resolver(start.variant))
    ply, error = len(reading.moves), reading.problem
    if reading.doubt and not error:
        ply, error = reading.doubt
    if error:
        error.args = (_("ply {ply}: {error}", ply=ply + 1, error=error),)
        raise error
    if misplaced := misplaced_number(sketch.moves):
        raise InvalidMoveError(misplaced[0])
    return reading.moves
