"""Finding the moves that texts mean, where a short capture may be clear only from later moves."""

from collections.abc import Iterator
from dataclasses import dataclass

from damcore_support.catalogue import _, listed

from .._board import Move, unpack_line
from .._rules.geometry import State
from .._rules.position import Position
from .._text.moves import MAX_CANDIDATES_SHOWN, parse_move
from ..errors import AmbiguousMoveError, IllegalMoveError
from ..variants import Variant
from ._plain import play_plain

# How often, in one game, the reader goes back to try another reading of a capture.
MAX_RETRIES = 1_000
MAX_PLIES_RETRIED = 100_000
LEFT_OUT = ""  # the text of a forced reply that is not written


@dataclass(slots=True)
class Reading:
    """The moves of a line; with a `problem`, the moves before the text that has it."""

    moves: list[Move]
    problem: ValueError | None = None
    # An ambiguous capture that later moves do not settle.
    doubt: tuple[int, AmbiguousMoveError] | None = None


@dataclass(slots=True)
class _Fork:
    index: int
    untried: Iterator[Move]
    error: AmbiguousMoveError


def meant_move(position: Position, text: str) -> Move:
    if text != LEFT_OUT:
        return parse_move(position, text)
    moves = position.legal_moves
    if len(moves) == 1:
        return moves[0]
    if not moves or not moves[0].captured:
        raise IllegalMoveError(_("a reply is left out, and it is not forced"))
    choices = listed(moves[:MAX_CANDIDATES_SHOWN], either=True)
    raise AmbiguousMoveError(
        _("a reply is left out: it could be {choices}", choices=choices), moves
    )


class Resolver:
    """Reads the lines of one game, which share one budget for going back."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self._retries = self._plies_retried = 0

    def read(self, state: State, texts: list[str]) -> Reading:
        """A depth-first search over the readings, which goes on until it has found a second."""
        packed: list[int] = []
        forks: list[_Fork] = []
        seen: set[tuple[int, State]] = set()
        problem = self._advance(state, texts, packed, forks, seen)
        best, doubt = packed[:], None
        while forks:
            fork = forks[-1]
            if (move := next(fork.untried, None)) is None:
                forks.pop()
                continue
            if self._retries > MAX_RETRIES or self._plies_retried > MAX_PLIES_RETRIED:
                if problem:
                    message = _("too many readings: {error}", error=forks[0].error)
                    best, problem = best[: forks[0].index], AmbiguousMoveError(message)
                break
            packed[fork.index :] = [move._packed]
            failure = self._advance(move._state_after(), texts, packed, forks, seen)
            self._retries += 1
            self._plies_retried += len(packed) - fork.index
            if failure is None and problem is None:
                first = next(each for each in forks if packed[each.index] != best[each.index])
                doubt = first.index, first.error
                break
            if len(packed) > len(best):
                best, problem = packed[:], failure
        return Reading(unpack_line(self.variant._switches, state, best), problem, doubt)

    def _advance(
        self,
        state: State,
        texts: list[str],
        packed: list[int],
        forks: list[_Fork],
        seen: set[tuple[int, State]],
    ) -> ValueError | None:
        """Extend `packed` to the end of the texts, or return why that cannot be done."""
        while True:
            plain, state = play_plain(self.variant._switches, state, texts, len(packed))
            packed += plain
            if (index := len(packed)) == len(texts):
                return None
            try:
                move = meant_move(Position(self.variant, state), texts[index])
            except AmbiguousMoveError as error:
                if (index, state) in seen:
                    return error  # an earlier reading got here, and has been followed
                seen.add((index, state))
                move, *others = error.candidates
                forks.append(_Fork(index, iter(others), error))
            except ValueError as error:
                return error
            packed.append(move._packed)
            state = move._state_after()
