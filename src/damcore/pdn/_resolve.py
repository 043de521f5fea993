"""Finding the moves that texts mean, where a short capture may be clear only from later moves."""

from collections.abc import Iterator
from dataclasses import dataclass

from .._board import unpack_line
from .._rules.geometry import State
from ..board import Board, Move
from ..errors import AmbiguousMoveError
from ._plain import play_plain

# How often, in one game, the reader goes back to try another reading of a capture.
MAX_RETRIES = 1_000
MAX_PLIES_RETRIED = 100_000


@dataclass(slots=True)
class Reading:
    """The moves of a line; with a `problem`, the moves before the text that has it."""

    moves: list[Move]
    problem: str | None = None
    doubt: tuple[int, str] | None = None  # an ambiguous capture that later moves do not settle


@dataclass(slots=True)
class _Fork:
    index: int
    state: State
    untried: Iterator[Move]
    message: str


class Resolver:
    """Reads the lines of one game, which share one budget for going back."""

    def __init__(self, board: Board) -> None:
        self._board = board.copy()
        self._switches = board._variant._switches
        self._retries = self._plies_retried = 0

    def read(self, state: State, texts: list[str]) -> Reading:
        """A depth-first search over the readings, which goes on until it has found a second."""
        packed: list[int] = []
        forks: list[_Fork] = []
        seen: set[tuple[int, State]] = set()
        problem = self._advance(state, texts, packed, forks, seen)
        best, doubt = packed[:], None
        while fork := self._next_reading(forks, packed):
            if self._retries > MAX_RETRIES or self._plies_retried > MAX_PLIES_RETRIED:
                if problem:
                    best, problem = best[: forks[0].index], f"too many readings: {forks[0].message}"
                break
            failure = self._advance(self._board._state(), texts, packed, forks, seen)
            self._retries += 1
            self._plies_retried += len(packed) - fork.index
            if failure is None and problem is None:
                first = next(each for each in forks if packed[each.index] != best[each.index])
                doubt = first.index, first.message
                break
            if len(packed) > len(best):
                best, problem = packed[:], failure
        return Reading(unpack_line(self._switches, state, best), problem, doubt)

    def _next_reading(self, forks: list[_Fork], packed: list[int]) -> _Fork | None:
        """Play the next untried candidate of the latest fork that has one."""
        while forks:
            fork = forks[-1]
            if move := next(fork.untried, None):
                packed[fork.index :] = [move._packed]
                self._board._set_up(self._switches, fork.state)
                self._board.push(move)
                return fork
            forks.pop()
        return None

    def _advance(
        self,
        state: State,
        texts: list[str],
        packed: list[int],
        forks: list[_Fork],
        seen: set[tuple[int, State]],
    ) -> str | None:
        """Extend `packed` to the end of the texts, or return why that cannot be done."""
        board = self._board
        while True:
            plain, state = play_plain(self._switches, state, texts, len(packed))
            packed += plain
            if (index := len(packed)) == len(texts):
                return None
            board._set_up(self._switches, state)
            try:
                move = board.parse_move(texts[index])
            except AmbiguousMoveError as error:
                if (index, state) in seen:
                    return str(error)  # an earlier reading got here, and has been followed
                seen.add((index, state))
                move, *others = error.candidates
                forks.append(_Fork(index, state, iter(others), str(error)))
            except ValueError as error:
                return str(error)
            board.push(move)
            packed.append(move._packed)
            state = board._state()
