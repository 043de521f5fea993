"""Turning a draft into a game, by playing its moves."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from .._movetext._scan import annotated
from .._movetext.draft import Draft, Sketch, Written, move_number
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

# A line to fill in, with its text, its moves, and the position and the count before the first.
_Unfilled = tuple[Variation, Sketch, Reading, Position, int]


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
        self._sketch, self._reading = draft.main, Reading([])
        self._start = set_up(None, variant)._position()
        first_count = draft.main.moves[0].count if draft.main.moves else 0
        self._count = max(first_count & ~1, 2)
        self.warnings: list[PdnError] = []
        self.error: PdnError | None = None
        try:
            self._start = set_up(fen, variant)._position()
        except InvalidFenError as error:
            self.error = draft.problem(str(error), draft.tag_lines.get("FEN", 1))
            return
        self._count += self._start.turn != self._start.variant.first_to_move
        self._read(draft.main)

    @property
    def plies(self) -> int:
        return len(self._reading.moves)

    def _read(self, written: Sketch) -> None:
        sketch, reading = read_line(written, self._start, self._resolver)
        misplaced = None if sketch.has_setup else misplaced_number(sketch.moves, int(not self._fen))
        if misplaced and (ordered := in_numbered_order(written)).moves != written.moves:
            self._read(ordered)
            return
        self._sketch, self._reading = sketch, reading
        self.warnings += [self._draft.problem(*misplaced)] if misplaced else []
        at, problem = self.plies, reading.problem
        # A solution may leave the choice of a capture open, but in a game one of them was played.
        if reading.doubt and not self._fen and sketch.moves[reading.doubt[0]].text == LEFT_OUT:
            at, problem = reading.doubt
            del reading.moves[at:]
        if problem:
            self.error = self._problem(sketch, self._start, self._count, at, problem)

    def fill_in(self, game: Game) -> None:
        draft = self._draft
        game.variant, game.error, game.first_move_number = (
            self._variant,
            self.error,
            self._count // 2,
        )
        if self._fen and self._fen != stated_fen(game.tags):
            game.tags["FEN"] = self._fen
        unfilled = [(game.main_line, self._sketch, self._reading, self._start, self._count)]
        while unfilled:
            unfilled += self._fill_in_line(*unfilled.pop())
        game.warnings += draft.doubts + self.warnings

    def _fill_in_line(
        self, line: Variation, sketch: Sketch, reading: Reading, start: Position, count: int
    ) -> Iterator[_Unfilled]:
        """Yields its variations. Those that cannot be played become comments, not errors."""
        head, moves = sketch.head, reading.moves
        # Before the first move there is no move to replace.
        line.comments = sum(map(_as_comments, head.branches), head.comments)
        line.comments_after, line.setup = sketch.comments_after, head.setup and head.setup[0]
        line.nodes = list(map(Node, moves))
        notes = annotated(sketch.moves[: len(moves)])
        for at, each in notes:
            node = line.nodes[at]
            node.mark, node.nags, node.comments = each.mark, each.nags, each.comments
            node.setup = each.setup and each.setup[0]
        if self.error:
            return
        if reading.doubt:
            at, error = reading.doubt
            message = _("{error}; no later move tells, so {move} is taken")
            reason = message.format(error=error, move=moves[at])
            self.warnings.append(self._problem(sketch, start, count, at, reason))
        branching = [at for at, each in notes if each.branches]
        counts = _counts(sketch, start, count, len(moves))
        for at in branching:
            node, before = line.nodes[at], sketch.moves[at - 1] if at else head
            position = position_after(before, start.after(moves[at - 1]) if at else start)
            for branch in sketch.moves[at].branches:
                written, read = read_line(branch, position, self._resolver)
                if read.problem:
                    message = _("{error}; the variation is kept as a comment", error=read.problem)
                    place = written, position, counts[at], len(read.moves)
                    self.warnings.append(self._problem(*place, message))
                    node.comments += _as_comments(branch)
                else:
                    node.variations += (Variation(),)
                    yield node.variations[-1], written, read, position, counts[at]

    def _problem(
        self, sketch: Sketch, start: Position, count: int, at: int, reason: object
    ) -> PdnError:
        """About the move at this index, or the set-up before it."""
        before = sketch.moves[at - 1] if at else sketch.head
        if before.setup and not _is_position(before, start):
            return self._draft.problem(str(reason), before.setup[1])
        text, line = sketch.moves[at].text, sketch.moves[at].line
        shown = text if len(text) <= LONGEST_MOVE_SHOWN and text.isprintable() else quoted(text)
        move = f"{move_number(_counts(sketch, start, count, at + 1)[at])} {shown}".rstrip()
        return PdnError(str(reason), self._draft.number, line, move)


def _is_position(entry: Written, start: Position) -> bool:
    try:
        position_after(entry, start)
    except InvalidFenError:
        return False
    return True


def _counts(sketch: Sketch, start: Position, count: int, moves: int) -> Sequence[int]:
    """The count (see `move_number`) of each of the first moves."""
    if not sketch.has_setup:
        return range(count, count + moves)
    counts = []
    for before in [sketch.head, *sketch.moves][:moves]:
        if before.setup:
            is_reply = position_after(before, start).turn != start.variant.first_to_move
            count += count % 2 != is_reply
        counts.append(count)
        count += 1
    return counts


def _as_comments(branch: Sketch) -> tuple[str, ...]:
    return branch.as_text(), *branch.comments_after
