"""Turning a draft into a game, by playing its moves."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from damcore_support.checks import quoted

from .._rules.geometry import State
from .._text.fen import MAX_FEN_LENGTH, smaller_game
from ..board import Board
from ..errors import InvalidFenError
from ..variants import AMERICAN, FRISIAN, FRYSK, INTERNATIONAL
from ._columns import as_in_a_column
from ._draft import Draft, Sketch
from ._ending import convert_result
from ._game import Game, PdnError, move_number, set_up
from ._resolve import Reading, Resolver
from ._tags import name_players, stated_variant
from ._writer import line_words

LONGEST_MOVE_SHOWN = 40

# A line, the position in which it starts, and the count of its first move (see `move_number`).
_Start = tuple[Sketch, State, int]


def replay(draft: Draft, default_variant: str | None) -> Game:
    game = draft.game
    try:
        stated = stated_variant(game.tags) or default_variant
    except ValueError as error:
        line = draft.tag_lines.get("GameType") or draft.tag_lines["Variant"]
        game.error = PdnError(str(error), game.number, line)
    if not game.error:
        attempt = _best_reading(draft, stated)
        column = (attempt.error or _ends_in_parentheses(draft)) and as_in_a_column(draft.main)
        if column:
            other = _best_reading(replace(draft, main=column), stated)
            # Its error is the one to tell only if it has got clearly further.
            if not other.error or other.plies > 2 * attempt.plies + 1:
                attempt, draft.odd_number = other, None
        game.warnings += filter(None, [draft.odd_number])
        attempt.commit()
        name_players(game.tags, game.variant)
        convert_result(draft)
    else:
        game.main_line.nodes.clear()
    return game


def _ends_in_parentheses(draft: Draft) -> bool:
    """After a single move, a reply in parentheses is no error, but an unreadable variation."""
    return len(draft.main.texts) <= 1 and bool(draft.main.branches)


def _best_reading(draft: Draft, stated: str | None) -> "_Replay":
    """Without a stated game, it is American if that explains more, or if its position tells."""
    usual = _Replay(draft, stated or INTERNATIONAL.name)
    fen = draft.game.tags.get("FEN", "")
    looks_smaller = not stated and len(fen) <= MAX_FEN_LENGTH and smaller_game(fen, INTERNATIONAL)
    if stated or not (usual.error or looks_smaller):
        return usual
    other = _Replay(draft, AMERICAN.name)
    if other.plies > usual.plies or (usual.error and not other.error):
        return other
    if looks_smaller and not other.error:
        reason = f"there is no GameType; the position is taken as one of {AMERICAN.title}"
        other.warning = PdnError(reason, draft.game.number, draft.tag_lines["FEN"])
        return other
    if usual.error and (hint := _hint(draft, usual.plies)):
        reason, *place = usual.error.args
        usual.error = PdnError(f"{reason}; {hint}", *place)
    return usual


def _hint(draft: Draft, legal_plies: int) -> str | None:
    """Which game it may be. A slip in a game of dammen can be legal there, so that is not taken."""
    has_fen = bool(draft.game.tags.get("FEN"))
    if not legal_plies and not has_fen and _white_opens_checkers(draft.main.texts):
        return f"if this is {AMERICAN.title}, Black moves first"
    for variant in (FRISIAN, FRYSK):
        if draft.main.texts and not _Replay(draft, variant.name).error:
            return (
                f"the game is legal in {variant.title}, which is GameType {variant.pdn_game_type}"
            )
    return None


def _white_opens_checkers(texts: list[str]) -> bool:
    return bool(texts) and set_up("W" + AMERICAN.start_fen[1:], AMERICAN.name).is_legal(texts[0])


class _Replay:
    """The main line under one variant. The draft stays as it is until `commit`."""

    def __init__(self, draft: Draft, variant: str) -> None:
        self._draft, self._game, self._variant = draft, draft.game, variant
        self._game.variant = variant
        self._reading = Reading([])
        self.error: PdnError | None = None
        self.warning: PdnError | None = None
        try:
            board = self._first = self._first_board()
            self._resolver = Resolver(board)
            self._start = draft.main, board._state(), self._game._first_count()
            self._reading = self._read(self._start)
            if self._reading.problem:
                self.error = self._error(self._start, self.plies, self._reading.problem)
        except PdnError as error:
            self.error = error

    @property
    def plies(self) -> int:
        return len(self._reading.moves)

    def commit(self) -> None:
        game = self._game
        game.variant, game.main_line = self._variant, self._draft.main.variation
        game.warnings += filter(None, [self.warning])
        if not self.error:
            try:
                self._fill_in_all_lines()
                return
            except PdnError as error:
                self.error = error
        game.error = self.error
        del game.main_line.nodes[self.plies :]
        for node, move in zip(game.main_line.nodes, self._reading.moves, strict=True):
            node.move, node.variations = move, ()

    def _fill_in_all_lines(self) -> None:
        unfinished = [(self._start, self._reading)]
        while unfinished:
            start, reading = unfinished.pop()
            sketch = start[0]
            for node, move in zip(sketch.variation.nodes, reading.moves, strict=True):
                node.move = move
            if reading.doubt:
                index, message = reading.doubt
                taken = f"{message}; no later move tells, so {reading.moves[index]} is taken"
                self._game.warnings.append(self._error(start, index, taken))
            if sketch.branches:
                unfinished += self._readable_branches(start)
        self._game.warnings.sort(key=lambda warning: warning.line)

    def _readable_branches(self, parent: _Start) -> Iterator[tuple[_Start, Reading]]:
        """The others become comments: a slip in the notes should not cost the game."""
        sketch, _, count = parent
        places = self._places(parent)
        for index, branch in sketch.branches:
            if index < 0:
                # Before the first move there is no move to replace.
                sketch.variation.comments += (self._as_text(branch, count),)
                continue
            start = (branch, *places[index])
            reading = self._read(start)
            if reading.problem is None:
                yield start, reading
                continue
            problem = f"{reading.problem}; the variation is kept as a comment"
            self._game.warnings.append(self._error(start, len(reading.moves), problem))
            sketch.replace_by_comment(index, branch, self._as_text(branch, start[2]))

    def _as_text(self, branch: Sketch, count: int) -> str:
        try:
            return f"({' '.join(line_words(self._game, branch.variation, count))})"
        except InvalidFenError as error:
            line = (branch.lines or self._draft.main.lines or [1])[0]
            raise PdnError(str(error), self._game.number, line) from None

    def _places(self, start: _Start) -> dict[int, tuple[State, int]]:
        """The position and the count before each move with variations, once it is filled in."""
        sketch, state, count = start
        board, places = self._board(state), {}
        for index, node in enumerate(sketch.variation.nodes[: sketch.branches[-1][0] + 1]):
            if index in sketch.setups:
                board = self._setup(sketch, index)
                count = self._game._count_from(sketch.setup_before(index), count)
            if node.variations:
                places[index] = board._state(), count
            board.push(node.move)
            count += 1
        return places

    def _read(self, start: _Start) -> Reading:
        sketch, state, _ = start
        if not sketch.setups:
            return self._resolver.read(state, sketch.texts)
        whole = Reading([])
        for first, stop in itertools.pairwise([*sorted({0, *sketch.setups}), len(sketch.texts)]):
            if first in sketch.setups:
                state = self._setup(sketch, first)._state()
            part = self._resolver.read(state, sketch.texts[first:stop])
            whole.moves += part.moves
            if part.doubt and not whole.doubt:
                whole.doubt = first + part.doubt[0], part.doubt[1]
            if part.problem:
                whole.problem = part.problem
                break
        return whole

    def _first_board(self) -> Board:
        if fen := self._game.tags.get("FEN", "").strip():
            self._checked_board(fen, self._draft.tag_lines["FEN"])
        if 0 in self._draft.main.setups:
            self._setup(self._draft.main, 0)
        return self._game.start()

    def _setup(self, sketch: Sketch, index: int) -> Board:
        return self._checked_board(sketch.setup_before(index), sketch.setups[index])

    def _checked_board(self, fen: str | None, line: int) -> Board:
        try:
            return set_up(fen, self._variant)
        except InvalidFenError as error:
            raise PdnError(str(error), self._game.number, line) from None

    def _board(self, state: State) -> Board:
        board = self._first.copy()
        board._set_up(board._variant._switches, state)
        return board

    def _error(self, start: _Start, index: int, reason: str) -> PdnError:
        sketch, _, count = start
        for before in range(index + 1):
            count = self._game._count_from(sketch.setup_before(before), count) + (before < index)
        text = sketch.texts[index]
        shown = text if len(text) <= LONGEST_MOVE_SHOWN and text.isprintable() else quoted(text)
        move = f"{move_number(count)} {shown}"
        return PdnError(reason, self._game.number, sketch.lines[index], move)
