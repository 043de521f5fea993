"""Another program's engine, to use like our own."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

from damcore_support import checks
from damcore_support.catalogue import _, pgettext
from damcore_support.checks import quoted

from ..board import Board, Move
from ..engine import DEFAULT_SECONDS, MAX_DEPTH
from ..engine._scores import without_a_move
from ..engine.analysis import Analysis
from ..engine.search import Listener
from ..play._clock import Limits
from ._hub_findings import Findings, Progress, progress_in
from ._hub_session import HubSession
from ._hub_syntax import require_letters_suffice
from ._hub_versions import count_in
from ._programs import Command

PATIENCE = 10.0
MAX_NAME = 80


class HubEngine:
    """Starts a program that speaks Hub, and gets the same `Analysis` from it as from `Engine`.

        with HubEngine(["scan", "hub"], {"threads": 2}) as other:
            other.analyse(board, time=1)

    `command` is a list of words, or text to split as a shell would. `parameters` are among those
    that the engine declares, and `folder` is where it runs.

    An engine that dies raises ChildProcessError, one that is silent for `timeout` seconds
    TimeoutError, and one that makes an illegal move IllegalMoveError, each with its `name`. The
    next search starts it anew. Its process ends with `close`, with this object, or with Python.
    """

    def __init__(
        self,
        command: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
        parameters: Mapping[str, object] | None = None,
        *,
        folder: str | os.PathLike[str] | None = None,
        name: str | None = None,
        timeout: float = PATIENCE,
    ) -> None:
        self._command = Command.read(command, folder)
        self._timeout = checks.seconds("timeout", timeout)
        self._turn = threading.RLock()
        self._is_busy = self._is_closed = self._must_stop = False
        self._chosen: dict[str, str] = {}
        self.name = name or " ".join(map(os.path.basename, self._command.words))[:MAX_NAME]
        session = HubSession(self._command, self.name, self._timeout)
        self._session: HubSession | None = session
        # What it calls itself, such as "Scan 3.1".
        self.identity = session.identity
        # By name, what it declares of each: "value", "type", and "min", "max" or "values".
        self.parameters = session.declared
        try:
            self.configure(parameters or {})
        except ValueError:
            self.close()
            raise

    def configure(self, parameters: Mapping[str, object]) -> None:
        """Set parameters. Once the engine has searched, this restarts it, as Hub requires."""
        values = {name: _as_text(name, value) for name, value in parameters.items()}
        for name in values:
            if name not in self.parameters:
                known = ", ".join(self.parameters) or pgettext("parameters", "none")
                message = _("{name} has no parameter {parameter}: it has {known}")
                raise ValueError(message.format(name=self.name, parameter=name, known=known))
        with self._one_at_a_time():
            if self._session and self._session.is_initialised:
                self._end()
            self._chosen |= values

    def analyse(
        self,
        board: Board,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        multipv: int = 1,
        *,
        root_moves: Iterable[Move | str] | None = None,
        play_on: bool = False,
        on_depth: Listener | None = None,
    ) -> Analysis:
        """As `Engine.analyse`, as far as Hub and the engine go.

        There are several lines only if the engine has the parameter `multipv`, and `root_moves` is
        refused. `on_depth` is called on this thread whenever the engine reports a line, which may
        be more than once for a depth. `plies_to_win` is the engine's word, so `proof` is None.
        An engine that reports no line has depth 0 and score 0.
        """
        if not isinstance(board, Board):
            raise ValueError(_("expected a damcore.Board, not {name}", name=type(board).__name__))
        if root_moves is not None:
            raise ValueError(_("Hub has no way to narrow the choice of moves"))
        if time is None and depth is None and nodes is None:
            time = DEFAULT_SECONDS
        limits = Limits(
            None if depth is None else checks.whole_number("depth", depth, 1, MAX_DEPTH),
            None if nodes is None else checks.whole_number("nodes", nodes, 1),
            None if time is None else checks.seconds("time", time),
        )
        board = board.copy()
        lines = min(checks.whole_number("multipv", multipv, 1), len(board.legal_moves))
        if not lines:
            return replace(without_a_move(board), proof=None)
        extras = self._declared_of({"multipv": str(lines), "show-wdl": "true"})
        findings = Findings(board, lines if "multipv" in extras else 1, play_on)
        with self._one_at_a_time(), self._ready_for(board, extras) as session:
            for found, seconds in session.search(board, limits):
                if isinstance(found, Move):
                    result = findings.analysis(seconds, found)
                elif findings.add(found) and on_depth:
                    on_depth(findings.analysis(seconds))
                if self._must_stop:  # it came while the engine was getting ready
                    self._must_stop = False
                    session.stop()
        return result

    analyze = analyse

    def stop(self) -> None:
        """End the running search, if any, from another thread or from `on_depth`."""
        self._must_stop = True
        if session := self._session:
            session.stop()

    def clear(self) -> None:
        """Make it forget all earlier searches, as for a new game."""
        with self._one_at_a_time():
            try:
                if self._session:
                    self._session.new_game()
            except BaseException:
                self._end()
                raise

    def close(self) -> None:
        self._is_closed = True
        self.stop()
        with self._turn:
            if session := self._session:
                self._session = None
                session.process.quit()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _prepare(self, board: Board) -> None:
        """Before a game, so that loading its data does not count as thinking."""
        with self._one_at_a_time(), self._ready_for(board, {}):
            pass

    def _play(self, board: Board, limits: Limits, longest_wait: float) -> Move:
        """Its move in a game."""
        with self._one_at_a_time(), self._ready_for(board, {}) as session:
            search = session.search(board, limits, longest_wait)
            return next(found for found, _ in search if isinstance(found, Move))

    def _watch(self, board: Board, limits: Limits, note: Callable[[Progress], object]) -> None:
        """An analysis for the benchmark: all it reports of its best line, and last its move."""
        with self._one_at_a_time(), self._ready_for(board, {}) as session:
            for found, seconds in session.search(board, limits):
                if isinstance(found, Move):
                    note(Progress(seconds, found))
                elif count_in(found, "multipv") <= 1:
                    note(progress_in(found, board, seconds))

    @contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        with self._turn:
            if self._is_closed:
                raise RuntimeError(f"{self.name} has been closed")
            if self._is_busy:
                raise RuntimeError(f"{self.name} is still searching: wait for its result")
            try:
                self._is_busy, self._must_stop = True, False
                yield
            finally:
                self._is_busy = False

    @contextmanager
    def _ready_for(self, board: Board, extras: Mapping[str, str]) -> Iterator[HubSession]:
        """Whatever goes wrong in the block, the engine is left idle or ended."""
        require_letters_suffice(board, "Hub")
        parameters = {**self._chosen, **self._rules_of(board), **extras}
        variant = parameters.get("variant")
        if self._session and self._session.values.get("variant", variant) != variant:
            self._end()  # an engine loads the data of a variant once
        session = self._session or HubSession(self._command, self.name, self._timeout)
        self._session = session
        try:
            session.configure(parameters)
            yield session
        except BaseException as error:
            is_fit = False
            try:
                is_fit = not isinstance(error, OSError | SystemExit) and session.abandon_search()
            finally:
                if not is_fit:
                    self._end()
            raise

    def _rules_of(self, board: Board) -> dict[str, str]:
        variant, rules = board._variant, {}
        names = (variant.hub_name, variant.name, *variant._other_names)
        if known := [name for name in names if name in self._choices("variant")]:
            rules["variant"] = known[0]
        elif not variant._in_protocols:
            message = _("{name} does not play the variant {variant}")
            raise ValueError(message.format(name=self.name, variant=board.variant))
        if (chosen := self._chosen.get("variant", names[0])) not in names:
            message = _("{name} is set to {chosen}, not to {variant}")
            raise ValueError(
                message.format(name=self.name, chosen=quoted(chosen), variant=board.variant)
            )
        if board.draw_rules in self._choices("draw-rules") and "draw-rules" not in self._chosen:
            rules["draw-rules"] = board.draw_rules
        return rules

    def _choices(self, name: str) -> list[str]:
        return self.parameters.get(name, {}).get("values", "").split()

    def _declared_of(self, parameters: Mapping[str, str]) -> dict[str, str]:
        return {name: value for name, value in parameters.items() if name in self.parameters}

    def _end(self) -> None:
        if session := self._session:
            self._session = None
            session.process.end()


def _as_text(name: str, value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if '"' in text or not text.isprintable():
        message = _("Hub cannot write {text} as the value of {name}", text=quoted(text), name=name)
        raise ValueError(message)
    return text
