"""The GUI's side of Hub: one run of another engine, from `hub` to `quit`."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from time import perf_counter

from damcore_support.catalogue import _

from ..board import Board, Move
from ..errors import IllegalMoveError
from ..play._clock import Limits
from ._hub_versions import Hub1, Hub2, Progress, arguments_of, progress_in
from ._lines import plain_ascii
from ._programs import Command, EngineProcess, Reply

MAX_INTRODUCTION = 1000  # lines
# An analysis this many seconds late gets a `stop`, since some engines ignore their limit.
OVERTIME = 0.1
ABANDON_SECONDS = 1.0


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
        if self.is_initialised:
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

    def abandon_search(self) -> bool:
        """Whether the engine is fit for another search."""
        if not self._is_searching:
            return False
        self.stop()
        with suppress(OSError):
            self._until(self._words.ANSWER, ABANDON_SECONDS)
            self._is_searching = False
        return not self._is_searching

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
