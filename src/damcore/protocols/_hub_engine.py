"""Another program's engine, to use like our own."""

import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

from damcore_support import checks
from damcore_support.catalogue import _, pgettext
from damcore_support.checks import quoted
from damcore_support.files import PathLike

from .._weights import weights_for
from ..board import Board, Move
from ..engine import DEFAULT_SECONDS
from ..engine._scores import DRAWN, LOST, WIN_IN_MEN, WON, without_a_move
from ..engine.analysis import Analysis, Chances, Line
from ..engine.search import Listener
from ..play._clock import Limits
from ._hub_session import Arguments, HubSession, Progress
from ._hub_syntax import require_letters_suffice
from ._programs import Command

PATIENCE = 10.0
MAX_NAME = 80
FORCED_MEN = 90  # a score beyond this is 100 - plies/100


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
        command: PathLike | Sequence[PathLike],
        parameters: Mapping[str, object] | None = None,
        *,
        folder: PathLike | None = None,
        name: str | None = None,
        timeout: float = PATIENCE,
    ) -> None:
        self._command = Command.read(command, folder)
        self._timeout = checks.seconds("timeout", timeout)
        self._turn = threading.RLock()
        self._is_busy = self._is_closed = self._must_stop = False
        self._chosen: dict[str, str] = {}
        self.name = name or " ".join(map(os.path.basename, self._command.words))[:MAX_NAME]
        self._session = session = HubSession(self._command, self.name, self._timeout)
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
            if self._session.is_initialised:
                self._session.process.end()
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
        limits = Limits.checked(time, depth, nodes)
        board = board.copy()
        lines = min(checks.whole_number("multipv", multipv, 1), len(board.legal_moves))
        if not lines:
            return replace(without_a_move(board), proof=None)
        extras = self._declared_of({"multipv": str(lines), "show-wdl": "true"})
        findings = _Findings(board, lines if "multipv" in extras else 1, play_on)

        def note(told: Progress) -> None:
            if findings.add(told) and on_depth:
                on_depth(findings.analysis(told.seconds))
            if self._must_stop:  # it may have come while the engine was getting ready
                self.stop()

        with self._ready_for(board, extras) as session:
            move, seconds = session.search(board, limits, on_info=note)
        return findings.analysis(seconds, move)

    analyze = analyse

    def stop(self) -> None:
        """End the running search, if any, from another thread or from `on_depth`."""
        self._must_stop = True
        self._session.stop()

    def clear(self) -> None:
        """Make it forget all earlier searches, as for a new game."""
        with self._one_at_a_time():
            self._session.new_game()

    def close(self) -> None:
        self._is_closed = True
        self.stop()
        with self._turn:
            self._session.process.quit()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        """Whatever goes wrong in the block, the engine is left idle or ended."""
        with self._turn:
            if self._is_closed:
                raise RuntimeError(_("{name} has been closed", name=self.name))
            if self._is_busy:
                raise RuntimeError(_("{name} is still searching", name=self.name))
            try:
                self._is_busy, self._must_stop = True, False
                yield
            except BaseException as error:
                self._session.abandon(is_hopeless=isinstance(error, OSError | SystemExit))
                raise
            finally:
                self._is_busy = False

    @contextmanager
    def _ready_for(self, board: Board, extras: Arguments | None = None) -> Iterator[HubSession]:
        require_letters_suffice(board, "Hub")
        with self._one_at_a_time():
            parameters = {**self._chosen, **self._rules_of(board), **(extras or {})}
            variant = parameters.get("variant")
            if self._session.values.get("variant", variant) != variant:
                self._session.process.end()  # an engine loads the data of a variant once
            if not self._session.process.end.alive:
                self._session = HubSession(self._command, self.name, self._timeout)
            self._session.configure(parameters)
            yield self._session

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
            games = {"chosen": quoted(chosen), "variant": board.variant}
            raise ValueError(message.format(name=self.name, **games))
        if board.draw_rules in self._choices("draw-rules") and "draw-rules" not in self._chosen:
            rules["draw-rules"] = board.draw_rules
        return rules

    def _choices(self, name: str) -> list[str]:
        return self.parameters.get(name, {}).get("values", "").split()

    def _declared_of(self, parameters: Mapping[str, str]) -> dict[str, str]:
        return {name: value for name, value in parameters.items() if name in self.parameters}


def _as_text(name: str, value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if '"' in text or not text.isprintable():
        message = _("Hub cannot write {text} as the value of {name}", text=quoted(text), name=name)
        raise ValueError(message)
    return text


class _Findings:
    """The lines that the engine has reported in one search."""

    def __init__(self, board: Board, lines_wanted: int, play_on: bool) -> None:
        self._board, self._lines_wanted = board, lines_wanted
        self._outcome = board.outcome()
        self._is_drawn = self._outcome is not None and not play_on
        self._lines: dict[int, Line] = {}  # by rank
        self._new_ranks: set[int] = set()
        self._by_first_move: dict[Move, Line] = {}
        self._depth = self._selective_depth = self._nodes = 0

    def add(self, told: Progress) -> bool:
        """Whether this completes a new set of lines."""
        self._nodes, rank = max(self._nodes, told.nodes or 0), told.rank
        if not told.move or told.score is None or rank > self._lines_wanted:
            return False
        line = self._scored(told.score, list(told.pv), told.chances)
        self._lines[rank] = self._by_first_move[told.move] = line
        if rank == 1:
            self._depth, self._selective_depth = told.depth or self._depth, told.selective_depth
        self._new_ranks.add(rank)
        if len(self._new_ranks) < self._lines_wanted:
            return False
        self._new_ranks.clear()
        return True

    def analysis(self, seconds: float, move: Move | None = None) -> Analysis:
        """So far, or with the `move` that the engine settled on."""
        best = self._lines[1] if move is None else self._line_of(move)
        lines = {best.pv[0]: best}
        for _rank, line in sorted(self._lines.items()):
            if len(lines) < self._lines_wanted:
                lines.setdefault(line.pv[0], line)
        return Analysis(
            **vars(best),
            lines=list(lines.values()),
            depth=self._depth,
            nodes=self._nodes,
            seconds=seconds,
            outcome=self._outcome,
            selective_depth=self._selective_depth,
        )

    def _line_of(self, move: Move) -> Line:
        if move in self._by_first_move:
            return self._by_first_move[move]
        # The engine gave no line for this move, so it gets the score of its last best line.
        last = self._lines.get(1)
        if last and last.plies_to_win is None:
            return replace(last, pv=[move])
        return self._scored(0.0, [move], None)

    def _scored(self, score: float, pv: list[Move], chances: Chances | None) -> Line:
        if self._is_drawn:
            return Line(0.0, None, pv, DRAWN)
        if abs(score) > FORCED_MEN:
            plies = round(100 * (WIN_IN_MEN - abs(score))) * (1 if score > 0 else -1)
            return Line(score, plies or None, pv, WON if score > 0 else LOST)
        if chances is None:
            scale = weights_for(self._board.variant, None).scale
            chances = scale.chances(
                round(score * scale.units_per_man),
                len(self._board.piece_map()),
                self._board._variant.can_be_drawn,
            )
        return Line(score, None, pv, chances)
