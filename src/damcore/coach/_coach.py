"""The coach."""

import threading
from collections.abc import Callable
from dataclasses import replace

from damcore_support.catalogue import _, language, translated

from ..board import Board, Move
from ..engine._engine import Engine, _require_board
from ..engine.analysis import Line
from ..pdn import Game
from ._results import Hint, Judgement, Review
from .judging.comparison import GLANCE, ROUNDS, Comparison, compare, confirmed, sound
from .judging.searches import SHORTEST_LINE, Limits, Searcher, default_engine
from .judging.verdicts import Verdict
from .reasons.facts import Fact
from .reasons.faults import Faults
from .reasons.merits import Merits
from .reasons.wording import side_name

MAX_REVIEW_PLIES = 2_000
COMPARED = 16  # plies, at the least, of the two lines between which a reason is sought


class Coach:
    """Judges moves, gives hints and reviews games, one call at a time.

    The budget is in `nodes` by default, or in `time` (seconds) or `depth`. Setting a call's `stop`
    event from another thread makes it answer at once, with what it has found.
    """

    def __init__(self, engine: Engine | None = None, lang: str = "en") -> None:
        self._lang = language(lang)
        self._engine = engine or default_engine()

    def judge(
        self,
        board: Board,
        move: Move | str,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        stop: threading.Event | None = None,
    ) -> Judgement:
        """The verdict on a move that is about to be played on the board, which stays as it is.

        A suspected error gets several times the `nodes`, but the call keeps within `time`.
        """
        move = _require_board(board)._resolve(move)
        limits = Limits.checked(time, depth, nodes)
        if limits.time is None:
            searcher = Searcher(self._engine, limits, stop)
            return self._explained(searcher, board, compare(searcher, board, move))
        limits = limits._replace(time=limits.time / 2 / (GLANCE + ROUNDS[0].size))
        searcher = Searcher(self._engine, limits, stop)
        return self._explained(searcher, board, confirmed(searcher, board, move, ROUNDS[:1]))

    def hint(
        self,
        board: Board,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        stop: threading.Event | None = None,
    ) -> Hint:
        """The best move and why. Raises ValueError if there is no legal move.

        Without a limit, it is a move that `judge` without a limit finds no fault with.
        """
        searcher = Searcher(self._engine, Limits.checked(time, depth, nodes), stop)
        if len(_require_board(board).legal_moves) < 2:
            return self.explain(board, searcher.search(board, GLANCE))
        if (time, depth, nodes) != (None, None, None):
            return self.explain(board, searcher.search(board, 1))
        return self.explain(board, sound(searcher, board, searcher.search(board, ROUNDS[1].size)))

    def explain(self, board: Board, line: Line) -> Hint:
        """As `hint`, for the best line of a search that has already been done."""
        if not line.pv:
            message = _("the game is over: {side} has no legal move")
            raise ValueError(message.format(side=side_name(board.turn)))
        searcher = Searcher(self._engine, Limits(None, None, None), None)
        line = searcher.completed(board, line)
        facts = Merits(searcher, board, line, line).facts(Verdict.BEST, is_hint=True)
        return Hint(line.pv[0], line, self._translated(facts))

    def review(
        self,
        game: Game | Board,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        draw_rules: str | None = None,
        stop: threading.Event | None = None,
        on_move: Callable[[Judgement], object] | None = None,
    ) -> Review:
        """Judge the main line of a game, or the moves played on a board. Limits are per move.

        Each move gets what `judge` would give it, the last move first. `draw_rules` replaces those
        under which the game was played.
        """
        limits = Limits.checked(time, depth, nodes)
        searcher, judgements = Searcher(self._engine, limits, stop), []
        for board, node in reversed(list(reviewable(game).positions(draw_rules))):
            judgements.append(self._explained(searcher, board, compare(searcher, board, node.move)))
            if on_move:
                on_move(judgements[-1])
        return Review(tuple(reversed(judgements)))

    def _explained(self, searcher: Searcher, board: Board, comparison: Comparison) -> Judgement:
        played, best, verdict = comparison.played, comparison.best, comparison.verdict
        searcher.forget()
        plies = COMPARED if verdict.is_error else SHORTEST_LINE
        played = searcher.completed(board, played, plies)
        best = played if best.pv[0] == played.pv[0] else searcher.completed(board, best, plies)
        if verdict.is_error:
            faults = Faults(searcher, board, played, best)
            refutation, facts = faults.refutation(), faults.facts()
        else:
            refutation, facts = (), Merits(searcher, board, played, best).facts(verdict)
        facts = self._translated(facts)
        return Judgement(board.fen(), board.turn, verdict, played, best, refutation, facts)

    def _translated(self, facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
        return tuple(replace(fact, text=translated(fact.text, self._lang)) for fact in facts)


def reviewable(game: Game | Board) -> Game:
    """The game, or that played on a board; or the ValueError with which the coach refuses it."""
    if isinstance(game, Board):
        game = Game.from_board(game)
    if not isinstance(game, Game):
        message = _("expected a damcore.pdn.Game or a Board, not {type}")
        raise ValueError(message.format(type=type(game).__name__))
    if game.error:
        raise ValueError(str(game.error))
    if len(game.main_line.nodes) > MAX_REVIEW_PLIES:
        message = _("game {number}: a review takes at most {most:,} plies")
        raise ValueError(message.format(number=game.number, most=MAX_REVIEW_PLIES))
    return game
