"""What the line protocols, Hub and UCI, have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import IO

from ..analysis import Analysis, Line
from ..board import Move
from ..play._settings import Settings
from ._controller import Controller
from ._lines import TOO_LONG, LineWriter, TextLine, read_lines

Handler = Callable[[str], None]


class Dialect(ABC):
    POSITION_COMMAND: str

    def __init__(self, output: IO[bytes], settings: Settings) -> None:
        self._output = LineWriter(output)
        self._controller = Controller(self, settings)

    def serve(self, commands: IO[bytes]) -> None:
        """Until `quit` or the end of the input."""
        handlers = self._handlers()
        try:
            for line in read_lines(commands):
                self._output.cancel_nudge()
                if line.text.split(None, 1)[0].lower() == "quit":
                    break
                self._handle(line, handlers)
        finally:
            self._controller.stop()
            self._output.cancel_nudge()

    def _handle(self, line: TextLine, handlers: Mapping[str, Handler]) -> None:
        command, *rest = line.text.split(None, 1)
        command = command.lower()
        try:
            if not line.is_whole:
                raise ValueError(TOO_LONG)
            if command in handlers:
                handlers[command]("".join(rest))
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
    def _unknown(self, command: str) -> None: ...

    @abstractmethod
    def progress(self, analysis: Analysis) -> None: ...

    @abstractmethod
    def answer(self, line: list[Move]) -> None: ...

    @abstractmethod
    def problem(self, message: str) -> None: ...

    @abstractmethod
    def notice(self, message: str) -> None: ...
