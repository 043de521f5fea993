"""The GUI's side of Hub: one run of another engine, from `hub` to `quit`."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from time import perf_counter

from damcore_support.catalogue import _

from ..board import Board, Move
from ..errors import IllegalMoveError
from ..play._clock import Limits
from ._engine_process import EngineProcess, Reply
from ._hub_versions import Arguments, arguments_of, count_in, version_of
from ._lines import plain_ascii
from ._programs import Command

MAX_INTRODUCTION = 1000  # lines
# An analysis that is this late gets a `stop`, since some engines ignore their limit for a while.
OVERTIME_SECONDS = 0.1
ABANDON_SECONDS = 1.0


class HubSession:
    """Faults are a ChildProcessError, a TimeoutError or an IllegalMoveError with its name."""

    def __init__(self, command: Command, name: str, timeout: float) -> None:
        self._name, self._timeout = name, timeout
        self.process = EngineProcess(command, name)
        self.is_initialised = self._is_searching = False
        self._answer_by = math.inf
        try:
            self.process.send("hub")
            replies = self._until("wait")
        except BaseException:
            self.process.end()
            raise
        self._words = version_of(replies)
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
        if self.is_initialised:
            self.process.send(self._words.NEW_GAME, "ping")
            with suppress(TimeoutError):  # one that knows no `ping` may still search
                self._until("pong")

    def search(
        self, board: Board, limits: Limits, longest_wait: float | None = None
    ) -> Iterator[tuple[Arguments | Move, float]]:
        """Each `info` and at last the move, with the seconds since the start.

        With a `longest_wait` this is a move in a game, and an analysis otherwise.
        """
        analysing = longest_wait is None
        self.process.skip_unread()
        began = perf_counter()
        stop_at = math.inf
        if analysing and limits.move_time:
            stop_at = began + limits.move_time + OVERTIME_SECONDS
        self._answer_by = math.inf if longest_wait is None else began + longest_wait
        self.process.send(*self._words.search(board, limits, analysing))
        self._is_searching, is_told = True, False
        for reply in self._replies(began, stop_at, sends_pings=analysing and not limits.move_time):
            if reply.command == self._words.ANSWER:
                self._is_searching = False
                yield self._move(board, self._words.answer(reply)), reply.arrived - began
                return
            if info := self._info(reply):
                if _is_past(limits, info) and not is_told:
                    is_told = True
                    self.stop()
                yield info, reply.arrived - began
            elif reply.command == "error" and analysing:
                message = _("{name} refuses to search: {reply}")
                raise ValueError(message.format(name=self._name, reply=_message(reply)))

    def stop(self) -> None:
        """From any thread."""
        if self._is_searching:
            self._answer_by = min(self._answer_by, perf_counter() + self._timeout)
            self.process.send("stop")

    def abandon_search(self) -> bool:
        """Whether the engine is fit for another search."""
        if not self._is_searching:
            return False
        self.stop()
        with suppress(OSError):
            self._until(self._words.ANSWER, ABANDON_SECONDS)
            self._is_searching = False
        return not self._is_searching

    def _replies(self, began: float, stop_at: float, sends_pings: bool) -> Iterator[Reply]:
        """A search without a time limit may take any time, as long as the engine answers `ping`."""
        interval = self._timeout if sends_pings else math.inf
        ping_at, pong_by = began + interval / 10, math.inf
        while True:
            # Briefly, since another thread's `stop` brings the deadline forward.
            wake = min(stop_at, ping_at, pong_by, self._answer_by, perf_counter() + 1)
            if reply := self.process.receive(wake):
                if reply.command == "pong" or "depth" in self._info(reply):
                    ping_at, pong_by = reply.arrived + interval / 10, math.inf
                yield reply
            now = reply.arrived if reply else perf_counter()
            if now >= min(pong_by, self._answer_by):
                message = _("{name} stays silent: no move after {seconds:.1f} s")
                raise TimeoutError(message.format(name=self._name, seconds=now - began))
            if now >= stop_at:
                stop_at = math.inf
                self.stop()
            if now >= ping_at:
                ping_at, pong_by = math.inf, perf_counter() + interval
                self.process.send("ping")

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

    def _info(self, reply: Reply) -> Arguments:
        return self._words.info(reply) if reply.command == "info" else {}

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


def _is_past(limits: Limits, info: Arguments) -> bool:
    """Limits on depth and nodes are optional in Hub, so we keep them for an engine that doesn't."""
    is_too_deep = count_in(info, "depth") > (limits.depth or math.inf)
    return is_too_deep or count_in(info, "nodes") >= (limits.nodes or math.inf)
