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
from .judging.comparison import (
    COMPARING,
    FINDING_THE_BEST,
    SCORING_A_FORCED_MOVE,
    compare,
    verdict_of,
)
from .judging.material import after
from .judging.searches import DEFAULT_SECONDS, REVIEW_SECONDS, Limits, Searcher
from .judging.verdicts import Verdict
from .reasons.choice import Choice
from .reasons.facts import Fact
from .reasons.faults import Faults
from .reasons.merits import merits
from .reasons.wording import side_name

MAX_REVIEW_PLIES = 2_000
HASH_MB = 32
COMPARED = 16  # plies, at the least, of the two lines between which a reason is sought


class Coach:
    """Judges moves, gives hints and reviews games, one call at a time.

    Each call thinks until `time` (seconds), `depth` or `nodes` is reached. Setting its `stop` event
    from another thread makes it answer at once, with what it has found.
    """

    def __init__(self, engine: Engine | None = None, lang: str = "en") -> None:
        self._lang = language(lang)
        self._engine = engine or Engine(threads=1, hash_mb=HASH_MB)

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
        """The verdict on a move that is about to be played on the board, which stays as it is."""
        limits = Limits.checked(time, depth, nodes, DEFAULT_SECONDS)
        return self._judge(board, _require_board(board)._resolve(move), limits, stop)

    def hint(
        self,
        board: Board,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        stop: threading.Event | None = None,
    ) -> Hint:
        """The best move and why. Raises ValueError if there is no legal move."""
        searcher = Searcher(self._engine, Limits.checked(time, depth, nodes, DEFAULT_SECONDS), stop)
        has_choice = len(_require_board(board).legal_moves) > 1
        share = FINDING_THE_BEST + COMPARING if has_choice else SCORING_A_FORCED_MOVE
        return self.explain(board, searcher.search(board, share))

    def explain(self, board: Board, line: Line) -> Hint:
        """As `hint`, for the best line of a search that has already been done."""
        if not line.pv:
            raise ValueError(
                _("the game is over: {side} has no legal move", side=side_name(board.turn))
            )
        searcher = Searcher(self._engine, Limits(None, None, None), None)
        line = searcher.completed(board, line)
        verdict = Verdict.BEST if len(board.legal_moves) > 1 else Verdict.FORCED
        facts = merits(Choice(searcher, board, line, line), verdict, is_hint=True)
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

        The moves are judged last to first, so that the search knows what came of each.
        """
        limits = Limits.checked(time, depth, nodes, REVIEW_SECONDS)
        if isinstance(game, Board):
            draw_rules = draw_rules or game.draw_rules
            game = Game.from_board(game)
        require_reviewable(game)
        self._engine.clear()
        judgements: list[Judgement] = []
        for board, node in reversed(list(game.positions(draw_rules or "club"))):
            goes_on = judgements and not node.setup and not after(board, node.move).is_game_over()
            sequel = judgements[-1].best if goes_on else None
            judgements.append(self._judge(board, node.move, limits, stop, sequel))
            if on_move:
                on_move(judgements[-1])
        return Review(tuple(reversed(judgements)))

    def _judge(
        self,
        board: Board,
        move: Move,
        limits: Limits,
        stop: threading.Event | None,
        sequel: Line | None = None,
    ) -> Judgement:
        searcher = Searcher(self._engine, limits, stop)
        played, best = compare(searcher, board, move, sequel)
        played = searcher.completed(board, played)
        best = played if best.pv[0] == move else searcher.completed(board, best)
        verdict = verdict_of(board, played, best)
        if verdict.is_error:
            played, best = (searcher.completed(board, line, COMPARED) for line in (played, best))
        choice = Choice(searcher, board, played, best)
        if verdict.is_error:
            faults = Faults(choice)
            refutation, facts = faults.refutation(), faults.facts()
        else:
            refutation, facts = (), merits(choice, verdict)
        facts = self._translated(facts)
        return Judgement(board.fen(), board.turn, verdict, played, best, refutation, facts)

    def _translated(self, facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
        return tuple(replace(fact, text=translated(fact.text, self._lang)) for fact in facts)


def require_reviewable(game: Game) -> None:
    """Raises the ValueError with which `Coach.review` would refuse the game, if any."""
    if not isinstance(game, Game):
        raise ValueError(
            _("expected a damcore.pdn.Game or a Board, not {type}", type=type(game).__name__)
        )
    if game.error:
        raise ValueError(str(game.error))
    if len(game.main_line.nodes) > MAX_REVIEW_PLIES:
        raise ValueError(
            _(
                "game {number}: a review takes at most {most:,} plies",
                number=game.number,
                most=MAX_REVIEW_PLIES,
            )
        )
