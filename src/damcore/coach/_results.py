"""What the coach answers."""

from dataclasses import dataclass

from ..board import Move
from ..engine.analysis import Line
from ..pieces import Color
from .judging.verdicts import Verdict, accuracy, loss_of
from .reasons.facts import Fact


@dataclass(frozen=True)
class Hint:
    """The best move and why. `best.pv` starts with it."""

    move: Move
    best: Line
    facts: tuple[Fact, ...]

    @property
    def explanation(self) -> str:
        return " ".join(fact.text for fact in self.facts)


@dataclass(frozen=True)
class Judgement:
    """The verdict on a move, played by `side` from `fen`. Scores are for that side."""

    fen: str
    side: Color
    verdict: Verdict
    played: Line  # starts with the move
    best: Line
    refutation: tuple[Move, ...]  # from the position after the move; empty unless it is an error
    facts: tuple[Fact, ...]

    @property
    def move(self) -> Move:
        return self.played.pv[0]

    @property
    def best_move(self) -> Move:
        return self.best.pv[0]

    @property
    def score(self) -> float:
        return self.played.score

    @property
    def loss(self) -> float:
        """In winning chances, from 0 to 2."""
        return loss_of(self.played, self.best)

    @property
    def reasons(self) -> tuple[Fact, ...]:
        """The facts that say why the move is an error, the main one first. There may be none."""
        return tuple(fact for fact in self.facts if fact.topic and self.verdict.is_error)

    @property
    def explanation(self) -> str:
        return " ".join(fact.text for fact in self.facts)


@dataclass(frozen=True)
class Review:
    """A judgement for each move of a game's main line."""

    moves: tuple[Judgement, ...]

    def accuracy(self, side: Color) -> float | None:
        """From 0 to 100; None if that side never had a choice."""
        own = (move for move in self.moves if move.side == side)
        return accuracy([move.loss for move in own if move.verdict != Verdict.FORCED])

    def count(self, side: Color, verdict: Verdict) -> int:
        return sum(move.side == side and move.verdict == verdict for move in self.moves)

    def turning_points(self, most: int = 6) -> list[int]:
        """The indices in `moves` of the costliest errors, in the order of the game."""
        errors = [index for index, move in enumerate(self.moves) if move.verdict.is_error]
        return sorted(sorted(errors, key=lambda index: -self.moves[index].loss)[:most])
