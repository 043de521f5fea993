"""The GUI's side of Hub: one run of another engine, in Hub 2 or in the Hub 1 of Scan 2.0."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from time import perf_counter
from typing import NamedTuple

from damcore_support.catalogue import _
from damcore_support.checks import read_count, read_real, whole_number

from ..board import Board, Move
from ..engine._scores import WIN_IN_MEN
from ..engine.analysis import Chances
from ..errors import IllegalMoveError
from ..play._clock import Limits
from ._hub_syntax import read_arguments, square_letters, write_line
from ._lines import plain_ascii
from ._programs import Command, EngineProcess, Reply

MAX_INTRODUCTION = 1000  # lines
# An analysis this many seconds late gets a `stop`, since some engines ignore their limit.
OVERTIME = 0.1
ABANDON_SECONDS = 1.0
MAX_LINE_PLIES = 512

Arguments = Mapping[str, str]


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


class HubSession:
    """Faults are a ChildProcessError, a TimeoutError or an IllegalMoveError with its name."""

    def __init__(self, command: Command, name: str, timeout: float) -> None:
        self._name, self._timeout = name, timeout
        self.process = EngineProcess(command, name)
        self.is_initialised = self._is_searching = self._is_stopped = False
        self._answer_by = math.inf
        try:
            self.process.send("hub")
            replies = self._until("wait")
        except BaseException:
            self.process.end()
            raise
        said = {reply.command for reply in replies}
        self._words = Hub1() if "name" in said and not said & {"id", "param"} else Hub2()
        self.identity, self.declared = self._words.introduction(replies)
        self.values: dict[str, str] = {}  # that we have set

    def configure(self, parameters: Mapping[str, str]) -> None:
        changed = {name: v for name, v in parameters.items() if self.values.get(name) != v}
        self.process.send(*(self._words.setting(*pair) for pair in changed.items()))
        self.values |= changed
        if not self.is_initialised:
            self.process.send("init")
            for reply in self._until("ready"):
                if reply.command == "error":
                    message = _("{name} refuses its set-up: {reply}")
                    raise ValueError(message.format(name=self._name, reply=_message(reply)))
            self.is_initialised = True

    def new_game(self) -> None:
        """Waits until the engine has done so, or clearing its memory would count as searching."""
        if self.is_initialised and self.process.end.alive:
            self.process.send(self._words.NEW_GAME, "ping")
            with suppress(TimeoutError):  # one that knows no `ping` may still search
                self._until("pong")

    def search(
        self,
        board: Board,
        limits: Limits,
        longest_wait: float | None = None,
        on_info: Callable[[Progress], object] | None = None,
    ) -> tuple[Move, float]:
        """With the seconds that it took. A move in a game has a `longest_wait`; an analysis none.

        An analysis without a time limit may take any time, as long as the engine answers `ping`.
        """
        self.process.skip_unread()
        analysing, began = longest_wait is None, perf_counter()
        stop_at = began + (limits.move_time or math.inf) + OVERTIME if analysing else math.inf
        interval = self._timeout if analysing and not limits.move_time else math.inf
        ping_at, pong_by = began + interval / 10, math.inf
        self._answer_by = math.inf if longest_wait is None else began + longest_wait
        self.process.send(*self._words.search(board, limits, analysing))
        self._is_searching, self._is_stopped = True, False
        while True:
            # Briefly, since another thread's `stop` brings the deadline forward.
            wake = min(stop_at, ping_at, pong_by, self._answer_by, perf_counter() + 1)
            reply = self.process.receive(wake) or Reply("", "", perf_counter())
            now = reply.arrived
            if reply.command == self._words.ANSWER:
                self._is_searching = False
                return self._move(board, self._words.answer(reply)), now - began
            if reply.command == "error" and analysing:
                message = _("{name} refuses to search: {reply}")
                raise ValueError(message.format(name=self._name, reply=_message(reply)))
            if info := self._words.info(reply) if reply.command == "info" else {}:
                progress = progress_in(info, board, now - began)
                stop_at = now if _is_past(limits, progress) else stop_at
                if on_info:
                    on_info(progress)
            if reply.command == "pong" or "depth" in info:
                ping_at, pong_by = now + interval / 10, math.inf
            if now >= min(pong_by, self._answer_by):
                message = _("{name} stays silent: no move after {seconds:.1f} s")
                raise TimeoutError(message.format(name=self._name, seconds=now - began))
            if now >= stop_at:
                stop_at = math.inf
                self.stop()
            if now >= ping_at:
                ping_at, pong_by = math.inf, perf_counter() + interval
                self.process.send("ping")

    def stop(self) -> None:
        """From any thread."""
        if self._is_searching and not self._is_stopped:
            self._is_stopped = True
            self._answer_by = min(self._answer_by, perf_counter() + self._timeout)
            self.process.send("stop")

    def abandon(self, is_hopeless: bool) -> None:
        """The process ends, unless it was searching and stops when it is told to."""
        with ExitStack() as unless_it_stops, suppress(OSError):
            unless_it_stops.callback(self.process.end)
            if self._is_searching and not is_hopeless:
                self.stop()
                self._until(self._words.ANSWER, ABANDON_SECONDS)
                self._is_searching = False
                unless_it_stops.pop_all()

    def _until(self, last: str, seconds: float | None = None) -> list[Reply]:
        seconds = seconds or self._timeout
        deadline = perf_counter() + seconds
        replies: list[Reply] = []
        while (reply := self.process.receive(deadline)) and reply.arrived <= deadline:
            if reply.command == last:
                return replies
            if len(replies) < MAX_INTRODUCTION:
                replies.append(reply)
        message = _("{name} did not say '{last}' within {seconds:g} s")
        raise TimeoutError(message.format(name=self._name, last=last, seconds=seconds))

    def _move(self, board: Board, text: str) -> Move:
        try:
            if not text:
                raise ValueError(_("its answer has none"))
            return board.parse_hub_move(text)
        except ValueError as error:
            message = _("{name} made an illegal move: {error}", name=self._name, error=error)
            raise IllegalMoveError(message) from None


def _message(reply: Reply) -> str:
    return plain_ascii(arguments_of(reply).get("message", reply.rest)[:300])


def _is_past(limits: Limits, told: Progress) -> bool:
    """Limits on depth and nodes are optional in Hub, so we keep them for an engine that doesn't."""
    is_too_deep = (told.depth or 0) > (limits.depth or math.inf)
    return is_too_deep or (told.nodes or 0) >= (limits.nodes or math.inf)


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
