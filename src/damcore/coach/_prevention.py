"""A move that is sound in one of two lines, and that a shot prevents in the other."""

from collections.abc import Iterator, Sequence

from ..board import Move
from ._choice import CLEAR_MARGIN, Choice
from ._course import Episode
from ._material import after
from ._results import Fact

# Plies of the better line that may be the natural follow-up, the likeliest first.
FOLLOW_UPS = (2, 0, 4)


def preventions(choice: Choice) -> Iterator[Fact]:
    """The player's own follow-up that is now prevented, or the answer that could have been."""
    words, played, best = choice.words, choice.played.pv, choice.best.pv
    if len(played) < 3:
        return
    for natural in (best[ply] for ply in FOLLOW_UPS if ply < len(best)):
        is_played_anyway = any(str(natural) == str(later) for later in played[2:7:2])
        if not is_played_anyway and (
            shot := _shot_after(choice, played[:2], natural, -choice.played.score)
        ):
            lead_in = f"{played[0]} {played[1]}"
            yield words.episode_fact("prevented", shot, lead_in=lead_in, natural=natural)
            return
    is_played_anyway = any(str(played[1]) == str(later) for later in best[1:6:2])
    if not is_played_anyway and (
        shot := _shot_after(choice, best[:1], played[1], choice.best.score)
    ):
        values = {"move": played[0], "natural": played[1], "that": best[0]}
        yield words.episode_fact("unprevented", shot, **values)


def _shot_after(
    choice: Choice, lead_in: Sequence[Move], move: Move, score: float
) -> Episode | None:
    """The shot that answers a move from the other line. `score` is the shooter's without that."""
    board = after(choice.board, *lead_in)
    if move.captured or not board.is_legal(str(move)):
        return None
    board.push(str(move))
    shot = choice.forced_gain(board, score + CLEAR_MARGIN)
    return shot if shot and shot.is_shot and shot.wins_pieces else None
