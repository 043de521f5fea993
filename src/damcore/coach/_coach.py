"""The coach."""

import threading
from collections.abc import Callable

from ..board import Board, Move
from ..engine._engine import Engine, _require_board
from ..engine.analysis import Line
from ..pdn import Game
from ._chances import Verdict
from ._choice import Choice
from ._compare import COMPARING, FINDING_THE_BEST, SCORING_A_FORCED_MOVE, compare, verdict_of
from ._faults import Faults
from ._material import after
from ._merits import merits
from ._results import Hint, Judgement, Review
from ._thinking import Limits, Thinking
from ._wording import Wording

DEFAULT_SECONDS = 1.0
REVIEW_SECONDS = 0.16  # for one move: about 15 seconds for a game of 60 moves each
MAX_REVIEW_PLIES = 2_000
HASH_MB = 32
COMPARED = 16  # plies, at the least, of the two lines between which a reason is sought


class Coach:
    """Judges moves, gives hints and reviews games, one call at a time.

    Each call thinks until `time` (seconds), `depth` or `nodes` is reached. Setting its `stop` event
    from another thread makes it answer at once, with what it has found.
    """

    def __init__(self, engine: Engine | None = None, lang: str = "en") -> None:
        self._words = Wording(lang)
        self._engine = engine or Engine(hash_mb=HASH_MB)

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
        thinking = Thinking(self._engine, Limits.checked(time, depth, nodes, DEFAULT_SECONDS), stop)
        has_choice = len(_require_board(board).legal_moves) > 1
        share = FINDING_THE_BEST + COMPARING if has_choice else SCORING_A_FORCED_MOVE
        return self.explain(board, thinking.search(board, share))

    def explain(self, board: Board, line: Line) -> Hint:
        """As `hint`, for the best line of a search that has already been done."""
        if not line.pv:
            raise ValueError(f"the game is over: {board.turn} has no legal move")
        thinking = Thinking(self._engine, Limits(None, None, None), None)
        line = thinking.completed(board, line)
        verdict = Verdict.BEST if len(board.legal_moves) > 1 else Verdict.FORCED
        facts = merits(Choice(thinking, self._words, board, line, line), verdict, is_hint=True)
        return Hint(line.pv[0], line, facts)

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
        thinking = Thinking(self._engine, limits, stop)
        played, best = compare(thinking, board, move, sequel)
        played = thinking.completed(board, played)
        best = played if best.pv[0] == move else thinking.completed(board, best)
        verdict = verdict_of(board, played, best)
        if verdict.is_error:
            played, best = (thinking.completed(board, line, COMPARED) for line in (played, best))
        choice = Choice(thinking, self._words, board, played, best)
        if verdict.is_error:
            faults = Faults(choice)
            refutation, facts = faults.refutation(), faults.facts()
        else:
            refutation, facts = (), merits(choice, verdict)
        return Judgement(board.fen(), board.turn, verdict, played, best, refutation, facts)


def require_reviewable(game: Game) -> None:
    """Raises the ValueError with which `Coach.review` would refuse the game, if any."""
    if not isinstance(game, Game):
        raise ValueError(f"expected a damcore.pdn.Game or a Board, not {type(game).__name__}")
    if game.error:
        raise ValueError(str(game.error))
    if len(game.main_line.nodes) > MAX_REVIEW_PLIES:
        raise ValueError(f"game {game.number}: a review takes at most {MAX_REVIEW_PLIES:,} plies")
