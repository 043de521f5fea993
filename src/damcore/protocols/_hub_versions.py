"""The GUI's words in the two versions of Hub: today's Hub 2, and the Hub 1 of Scan 2.0."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from damcore_support.checks import read_count

from ..board import Board
from ..play._clock import Limits
from ._engine_process import Reply
from ._hub_syntax import read_arguments, square_letters, write_line

Arguments = Mapping[str, str]


class Introduction(NamedTuple):
    identity: str
    parameters: Mapping[str, Arguments]  # by name: what the engine declared


def arguments_of(reply: Reply) -> Arguments:
    with suppress(ValueError):
        return read_arguments(reply.rest, spaced="pv")
    return {}


def count_in(info: Arguments, name: str) -> int:
    """0 if it is absent or unreadable."""
    with suppress(ValueError):
        return max(read_count(name, info.get(name, "0")), 0)
    return 0


class Hub2:
    NEW_GAME, ANSWER = "new-game", "done"

    def introduction(self, replies: Sequence[Reply]) -> Introduction:
        said = [(reply.command, arguments_of(reply)) for reply in replies]
        identity = {k: v for command, told in said if command == "id" for k, v in told.items()}
        return Introduction(
            f"{identity.get('name', '')} {identity.get('version', '')}".strip(),
            {told["name"]: told for command, told in said if command == "param" and "name" in told},
        )

    def setting(self, name: str, value: str) -> str:
        return write_line("set-param", {"name": name, "value": value})

    def search(self, board: Board, limits: Limits, analysing: bool) -> Iterator[str]:
        position = {"pos": square_letters(board.root())}
        if board.ply:
            position["moves"] = " ".join(move.hub() for move in board.move_stack)
        yield write_line("pos", position)
        if limits.depth:
            yield f"level depth={limits.depth}"
        if limits.nodes:
            yield f"level nodes={limits.nodes}"
        if limits.move_time:
            yield f"level move-time={limits.move_time:f}"
        if limits.clock is not None:
            moves = f"moves={limits.moves_to_go} " if limits.moves_to_go else ""
            increment = f" inc={limits.increment:f}" if limits.increment else ""
            yield f"level {moves}time={limits.clock - limits.increment:f}{increment}"
        yield "go analyze" if analysing else "go think"

    def info(self, reply: Reply) -> Arguments:
        return arguments_of(reply)

    def answer(self, reply: Reply) -> str:
        return arguments_of(reply).get("move", "")


class Hub1(Hub2):
    """Values go by their place on the line, and times are in milliseconds."""

    NEW_GAME, ANSWER = "new", "move"
    # It declares none, so these are the ones of Scan 2.0.
    _PARAMETERS = ("book", "book-margin", "threads", "tt-size", "bb-size")
    # In hundredths of a man: a win now, and the least that is a win in so many plies.
    _WIN, _LEAST_WIN = 2000, 1901

    def introduction(self, replies: Sequence[Reply]) -> Introduction:
        identity = next(reply.rest for reply in replies if reply.command == "name")
        return Introduction(identity, {name: {"name": name} for name in self._PARAMETERS})

    def setting(self, name: str, value: str) -> str:
        return f"set {name} {value}"

    def search(self, board: Board, limits: Limits, analysing: bool) -> Iterator[str]:
        letters = square_letters(board.root())
        yield f"pos {letters[0].lower()}{letters[1:]}"
        yield from (f"move {move.hub()}" for move in board.move_stack)
        if limits.depth:
            yield f"depth {limits.depth}"
        if limits.move_time:
            yield f"time {_milliseconds(limits.move_time)}"
        if limits.clock is not None:
            left, increment = limits.clock - limits.increment, round(1000 * limits.increment)
            yield f"level {limits.moves_to_go or 0} {_milliseconds(left)} {increment}"
        yield "analyse" if analysing else "go"

    def info(self, reply: Reply) -> Arguments:
        try:
            depth, _mean_depth, hundredths, nodes, _time, _speed, *pv = reply.rest.split()
            score = int(hundredths)
        except ValueError:
            return {}
        if abs(score) >= self._LEAST_WIN:
            score += (10_000 - self._WIN) * (1 if score > 0 else -1)
        return {"depth": depth, "score": f"{score}e-2", "nodes": nodes, "pv": " ".join(pv)}

    def answer(self, reply: Reply) -> str:
        return "".join(reply.rest.split()[:1])


def version_of(replies: Sequence[Reply]) -> Hub2:
    """From the engine's answer to `hub`."""
    commands = {reply.command for reply in replies}
    return Hub1() if "name" in commands and not commands & {"id", "param"} else Hub2()


def _milliseconds(seconds: float) -> int:
    return min(max(round(1000 * seconds), 1), 2**31 - 1)
