"""Turning a draft into a game, by playing its moves."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from .._movetext._scan import annotated
from .._movetext.draft import Draft, Sketch, Written, count_in, move_number
from .._movetext.lines import in_numbered_order, misplaced_number, position_after, read_line
from .._movetext.resolve import LEFT_OUT, Reading, Resolver
from .._rules.position import Position
from .._text.fen import MAX_FEN_LENGTH, smaller_game
from ..board import Board
from ..draws import DRAW_RULES
from ..errors import InvalidFenError, PdnError
from ..variants import AMERICAN, FRISIAN, FRYSK, INTERNATIONAL, VARIANTS
from ._game import Game, set_up
from ._lines import Node, Variation
from ._results import result_of, take_final_score
from ._tags import UNKNOWN, add_standard_names, stated_fen, stated_variant

LONGEST_MOVE_SHOWN = 40
MAX_HEADING_LINES = 3  # that may give the position together

_WITHOUT_SIDE = re.compile(r"(?:\??\s*:)?\s*(?=[WBZ]\s*[KD]?[0-9])", re.IGNORECASE)


@dataclass
class _Line:
    """A written line and its moves, from a position with this count (see `move_number`)."""

    sketch: Sketch
    reading: Reading
    start: Position
    first_count: int

    def before(self, at: int) -> Written:
        return self.sketch.moves[at - 1] if at else self.sketch.head

    @cached_property
    def counts(self) -> Sequence[int]:
        """Of each move, up to the first set-up that is no position."""
        if not self.sketch.has_setup:
            return range(self.first_count, self.first_count + len(self.sketch.moves))
        counts, count = [], self.first_count
        with suppress(InvalidFenError):
            for entry in [self.sketch.head, *self.sketch.moves]:
                count = count_in(position_after(entry, self.start), count) if entry.setup else count
                counts.append(count)
                count += 1
        return counts

    def problem(self, game: int, at: int, cause: ValueError, reason: str = "") -> PdnError:
        """About the move at this index, or the set-up before it."""
        if isinstance(cause, InvalidFenError) and (setup := self.before(at).setup):
            return PdnError(reason or str(cause), game, setup[1])
        text, line = self.sketch.moves[at].text, self.sketch.moves[at].line
        shown = text if len(text) <= LONGEST_MOVE_SHOWN and text.isprintable() else quoted(text)
        move = f"{move_number(self.counts[at])} {shown}".rstrip()
        return PdnError(reason or str(cause), game, line, move)


def replay(draft: Draft, default_variant: str | None) -> Game:
    game = Game(number=draft.number, error=draft.error, warnings=draft.warnings)
    game.tags = draft.tags
    take_final_score(draft)
    try:
        stated = stated_variant(draft.tags) or default_variant
    except ValueError as error:
        line = draft.tag_lines.get("GameType") or draft.tag_lines["Variant"]
        game.error = draft.problem(str(error), line)
    if game.error:
        game.main_line.comments = draft.main.head.comments
        return game
    attempts = (_best_attempt(draft, fen, stated) for fen in _possible_starts(draft))
    best = next(attempts)
    while best.error and (other := next(attempts, None)):
        best = other if not other.error or other.plies > best.plies else best
    best.fill_in(game)
    add_standard_names(game.tags, game.variant)
    game.result = result_of(draft, VARIANTS[game.variant])
    if (rules := game.tags.get("DrawRules", "").strip()).lower() not in (*UNKNOWN, *DRAW_RULES):
        message = _("the draw rules {name} are unknown, so {taken} is taken")
        reason = message.format(name=quoted(rules), taken=game.draw_rules)
        game.warnings.append(draft.problem(reason, draft.tag_lines["DrawRules"]))
    game.warnings.sort(key=lambda warning: warning.line)
    return game


def _possible_starts(draft: Draft) -> list[str | None]:
    """The first from which the moves are legal is taken. None is the usual start."""
    if fen := stated_fen(draft.tags):
        unknown = _WITHOUT_SIDE.match(fen) if draft.main.moves else None
        return [f"{side}:{fen[unknown.end() :]}" for side in "WB"] if unknown else [fen]
    lines = draft.heading[-MAX_HEADING_LINES:]
    parts = (
        lines[first:stop] for first in range(len(lines)) for stop in range(len(lines), first, -1)
    )
    for part in parts:
        with suppress(InvalidFenError):
            return [Board("\n".join(part).rstrip(":")).fen(), None]
    return [None]


def _best_attempt(draft: Draft, fen: str | None, stated: str | None) -> "_Attempt":
    """Without a stated game, it is American if that explains more, or if its position tells."""
    usual = _Attempt(draft, fen, stated or INTERNATIONAL.name)
    if stated:
        return usual
    looks_smaller = fen and len(fen) <= MAX_FEN_LENGTH and smaller_game(fen, INTERNATIONAL)
    if not (usual.error or looks_smaller):
        return usual
    other = _Attempt(draft, fen, AMERICAN.name)
    if other.plies > usual.plies or (usual.error and not other.error):
        return other
    if looks_smaller and not other.error:
        message = _("there is no GameType; the position is taken as one of {game}")
        line = draft.tag_lines.get("FEN", 1)
        other.warnings.append(draft.problem(message.format(game=AMERICAN.title), line))
        return other
    if usual.error and (hint := _hint(draft, fen, usual.plies)):
        reason, *place = usual.error.args
        usual.error = PdnError(_("{reason}; {hint}", reason=reason, hint=hint), *place)
    return usual


def _hint(draft: Draft, fen: str | None, legal_plies: int) -> str | None:
    """Which game it may be. A slip in a game of dammen can be legal there, so that is not taken."""
    if not draft.main.moves:
        return None
    white_first = set_up("W" + AMERICAN.start_fen[1:], AMERICAN.name)
    if not legal_plies and not fen and white_first.is_legal(draft.main.moves[0].text):
        return _("if this is {game}, Black moves first", game=AMERICAN.title)
    for variant in (FRISIAN, FRYSK):
        if not _Attempt(draft, fen, variant.name).error:
            message = _("the game is legal in {game}, which is GameType {number}")
            return message.format(game=variant.title, number=variant.pdn_game_type)
    return None


class _Attempt:
    """The main line from one start and under one variant. The draft stays as it is."""

    def __init__(self, draft: Draft, fen: str | None, variant: str) -> None:
        self._draft, self._fen, self._variant = draft, fen, variant
        self._resolver = Resolver(VARIANTS[variant])
        self.warnings: list[PdnError] = []
        self.error: PdnError | None = None
        count = max(draft.main.moves[0].count & ~1, 2) if draft.main.moves else 2
        try:
            start = set_up(fen, variant)._position()
        except InvalidFenError as error:
            self.error = draft.problem(str(error), draft.tag_lines.get("FEN", 1))
            self._main = _Line(draft.main, Reading([]), set_up(None, variant)._position(), count)
        else:
            self._main = self._read(draft.main, start, count_in(start, count))
        self.plies = len(self._main.reading.moves)

    def _read(self, written: Sketch, start: Position, count: int) -> _Line:
        sketch, reading = read_line(written, start, self._resolver)
        if not sketch.has_setup and (misplaced := misplaced_number(sketch.moves, not self._fen)):
            if (ordered := in_numbered_order(written)).moves != written.moves:
                return self._read(ordered, start, count)
            self.warnings.append(self._draft.problem(*misplaced))
        line = _Line(sketch, reading, start, count)
        # A solution may leave the choice of a capture open, but in a game one of them was played.
        if reading.doubt and not self._fen and sketch.moves[reading.doubt[0]].text == LEFT_OUT:
            at, reading.problem = reading.doubt
            del reading.moves[at:]
        if reading.problem:
            self.error = line.problem(self._draft.number, len(reading.moves), reading.problem)
        return line

    def fill_in(self, game: Game) -> None:
        game.variant, game.error = self._variant, self.error
        game.first_move_number = self._main.first_count // 2
        if self._fen and self._fen != stated_fen(game.tags):
            game.tags["FEN"] = self._fen
        unfilled = [(game.main_line, self._main)]
        while unfilled:
            unfilled += self._fill_in_line(*unfilled.pop())
        game.warnings += self._draft.doubts + self.warnings

    def _fill_in_line(self, into: Variation, line: _Line) -> Iterator[tuple[Variation, _Line]]:
        """Yields its variations. Those that cannot be played become comments, not errors."""
        head, moves, game = line.sketch.head, line.reading.moves, self._draft.number
        # Before the first move there is no move to replace.
        into.comments = sum(map(_as_comments, head.branches), head.comments)
        into.comments_after, into.setup = line.sketch.comments_after, head.setup and head.setup[0]
        into.nodes = list(map(Node, moves))
        if line.reading.doubt and not self.error:
            at, error = line.reading.doubt
            message = _("{error}; no later move tells, so {move} is taken")
            reason = message.format(error=error, move=moves[at])
            self.warnings.append(line.problem(game, at, error, reason))
        for at, written in annotated(line.sketch.moves[: len(moves)]):
            node = into.nodes[at]
            node.mark, node.nags, node.comments = written.mark, written.nags, written.comments
            node.setup = written.setup and written.setup[0]
            for branch in () if self.error else written.branches:
                reached = line.start.after(moves[at - 1]) if at else line.start
                start = position_after(line.before(at), reached)
                other = _Line(*read_line(branch, start, self._resolver), start, line.counts[at])
                if cause := other.reading.problem:
                    reason = _("{error}; the variation is kept as a comment", error=cause)
                    self.warnings.append(
                        other.problem(game, len(other.reading.moves), cause, reason)
                    )
                    node.comments += _as_comments(branch)
                else:
                    node.variations += (Variation(),)
                    yield node.variations[-1], other


def _as_comments(branch: Sketch) -> tuple[str, ...]:
    return branch.as_text(), *branch.comments_after
