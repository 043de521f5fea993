"""What the line protocols, Hub and UCI, have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import IO

from ..board import Move
from ..engine.analysis import Analysis, Line
from ..play._settings import Settings
from ._controller import Controller
from ._lines import TOO_LONG, LineWriter, read_lines

Handler = Callable[[str], None]


class Dialect(ABC):
    POSITION_COMMAND: str

    def __init__(self, output: IO[bytes], settings: Settings) -> None:
        self._output = LineWriter(output)
        self._controller = Controller(self, settings)
        self._commands = self._handlers()

    def serve(self, commands: IO[bytes]) -> None:
        """Until `quit` or the end of the input."""
        try:
            for line in read_lines(commands):
                self._output.cancel_wake_up()
                command, rest = self._find_command(line.text)
                if command == "quit":
                    break
                self._handle(command, rest, line.is_whole)
        finally:
            self._controller.stop()
            self._output.cancel_wake_up()

    def _handle(self, command: str, rest: str, is_whole: bool) -> None:
        try:
            if not is_whole:
                raise ValueError(TOO_LONG)
            if command in self._commands:
                self._commands[command](rest)
            else:
                self._unknown(command)
        except (ValueError, MemoryError) as error:
            if command == self.POSITION_COMMAND:
                self._controller.refuse_position()
            elif command == "go":
                self._controller.stop()
            self.problem(str(error) or "out of memory")
            if command == "go":
                self.answer([])

    def _wdl(self, line: Line) -> str | None:
        """The chances of a win, a draw and a loss in thousandths, if they are to be shown."""
        if not self._controller.settings.show_wdl:
            return None
        win, loss = round(1000 * line.chances.win), round(1000 * line.chances.loss)
        return f"{win} {1000 - win - loss} {loss}"

    @abstractmethod
    def _handlers(self) -> Mapping[str, Handler]:
        """By command. Each gets the rest of the line, and may refuse it with a ValueError."""

    @abstractmethod
    def _find_command(self, text: str) -> tuple[str, str]:
        """In lower case, and the rest of the line."""

    @abstractmethod
    def _unknown(self, command: str) -> None: ...

    @abstractmethod
    def progress(self, analysis: Analysis) -> None: ...

    @abstractmethod
    def answer(self, line: list[Move]) -> None: ...

    @abstractmethod
    def problem(self, message: str) -> None: ...

    @abstractmethod
    def notice(self, message: str) -> None: ...
