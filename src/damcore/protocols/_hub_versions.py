"""The GUI's words in the two versions of Hub: today's Hub 2, and the Hub 1 of Scan 2.0."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from damcore_support.checks import read_count, read_real, whole_number

from ..board import Board, Move
from ..engine._scores import WIN_IN_MEN
from ..engine.analysis import Chances
from ..play._clock import Limits
from ._hub_syntax import read_arguments, square_letters, write_line
from ._programs import Reply

Arguments = Mapping[str, str]
MAX_LINE_PLIES = 512


class Progress(NamedTuple):
    """What an engine has reported after so many seconds of our clock; None for what it left out."""

    seconds: float
    move: Move | None = None
    depth: int | None = None
    nodes: int | None = None
    score: float | None = None
    pv: Sequence[Move] = ()
    rank: int = 1
    selective_depth: int = 0
    chances: Chances | None = None


def progress_in(info: Arguments, board: Board, seconds: float) -> Progress:
    """What cannot be read is skipped, as Hub asks."""
    counts, score, chances, board, pv = {}, None, None, board.copy(), []
    for name in info.keys() & {"depth", "nodes", "multipv", "seldepth"}:
        with suppress(ValueError):
            counts[name] = whole_number(name, read_count(name, info[name]), 1)
    with suppress(ValueError):
        score = read_real("score", info.get("score", ""))
        score = max(-WIN_IN_MEN, min(WIN_IN_MEN, score)) + 0.0  # no -0.0
    with suppress(ValueError):
        win, draw, loss = map(int, info.get("wdl", "").split())
        if min(win, draw, loss) >= 0 and win + draw + loss == 1000:
            chances = Chances(win / 1000, draw / 1000, loss / 1000)
    with suppress(ValueError):  # a line from a hash table may end in nonsense
        for text in info.get("pv", "").split()[:MAX_LINE_PLIES]:
            pv.append(board.push(board.parse_hub_move(text)))
    figures = counts.get("depth"), counts.get("nodes"), score
    rank, selective_depth = counts.get("multipv", 1), counts.get("seldepth", 0)
    return Progress(seconds, pv[0] if pv else None, *figures, pv, rank, selective_depth, chances)


def arguments_of(reply: Reply) -> Arguments:
    with suppress(ValueError):
        return read_arguments(reply.rest, spaced="pv")
    return {}


class Hub2:
    NEW_GAME, ANSWER = "new-game", "done"

    def introduction(self, replies: Sequence[Reply]) -> tuple[str, dict[str, Arguments]]:
        """What it calls itself, and what it declares of each parameter."""
        said = [(reply.command, arguments_of(reply)) for reply in replies]
        identity = {k: v for command, told in said if command == "id" for k, v in told.items()}
        declared = {told["name"]: told for word, told in said if word == "param" and "name" in told}
        return f"{identity.get('name', '')} {identity.get('version', '')}".strip(), declared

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

    def introduction(self, replies: Sequence[Reply]) -> tuple[str, dict[str, Arguments]]:
        identity = next(reply.rest for reply in replies if reply.command == "name")
        return identity, {name: {"name": name} for name in self._PARAMETERS}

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


def _milliseconds(seconds: float) -> int:
    return min(max(round(1000 * seconds), 1), 2**31 - 1)
