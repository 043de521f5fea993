"""What the line protocols, Hub and UCI, have in common."""

from collections.abc import Callable, Mapping
from typing import IO

from damcore_support.catalogue import _

from .._rules.illegal import why_no_moves
from ..board import Board, Move
from ..engine.analysis import Line
from ..play._settings import Settings
from ._controller import Controller, Listener
from ._lines import TOO_LONG, LineWriter, read_lines


class Dialect(Listener):
    POSITION_COMMAND: str
    read_move: Callable[[Board, str], Move]
    # Each gets the rest of its line, and may refuse it with a ValueError.
    _commands: Mapping[str, Callable[[str], object]]
    _game: tuple[str | None, list[str]]  # the set-up and the moves that gave `_board`

    def __init__(self, output: IO[bytes], settings: Settings) -> None:
        self._output = LineWriter(output)
        self._controller = Controller(self, settings)
        self._board: Board | None = None  # after a refused position
        self._set_position(None, [])

    def serve(self, commands: IO[bytes]) -> None:
        """Until `quit` or the end of the input."""
        try:
            for text, is_whole in read_lines(commands):
                self._output.cancel_wake_up()
                command, rest = self._find_command(text)
                if command == "quit":
                    break
                self._handle(command, rest, is_whole)
        finally:
            self._controller.stop()
            self._output.cancel_wake_up()

    def _find_command(self, text: str) -> tuple[str, str]:
        """In lower case, and the rest of the line."""
        command, *rest = text.split(None, 1)
        return command.lower(), "".join(rest)

    def _handle(self, command: str, rest: str, is_whole: bool) -> None:
        try:
            if not is_whole:
                raise ValueError(TOO_LONG)
            if command in self._commands:
                self._commands[command](rest)
        except (ValueError, MemoryError) as error:
            if command == self.POSITION_COMMAND:
                self._board = None  # or the previous position would be searched
            elif command == "go":
                self._controller.stop()
            self.problem(str(error) or _("out of memory"))
            if command == "go":
                self.answer([])

    def _configure(self, name: str, text: str) -> None:
        before = self._controller.settings
        self._controller.configure(name, text)
        after = self._controller.settings
        if self._board and (after.variant, after.draw_rules) != (before.variant, before.draw_rules):
            self._board = None
            self._set_position(*self._game if after.variant == before.variant else (None, []))

    def _set_position(self, fen: str | None, moves: list[str]) -> None:
        board, settings = self._board, self._controller.settings
        # Clients send the whole game before each move, and only its end is new.
        if board is None or (fen, moves[: board.ply]) != self._game:
            board = Board(fen, settings.variant, settings.draw_rules)
        for text in moves[board.ply :]:
            try:
                board.push(self.read_move(board, text))
            except ValueError as error:
                raise ValueError(_("ply {ply}: {error}", ply=board.ply + 1, error=error)) from None
        self._board, self._game = board, (fen, moves)

    def _board_to_search(self) -> Board:
        if self._board is None:
            raise ValueError(_("there is no position to search: the last one was refused"))
        if not self._board.legal_moves:
            why = why_no_moves(self._board._position())
            raise ValueError(_("the game is over: {why}", why=why))
        return self._board

    def _wdl(self, line: Line) -> str | None:
        """The chances of a win, a draw and a loss in thousandths, if they are to be shown."""
        if not self._controller.settings.show_wdl:
            return None
        win, loss = round(1000 * line.chances.win), round(1000 * line.chances.loss)
        return f"{win} {1000 - win - loss} {loss}"
