"""Reading the games of files, archives and folders; those of a large file on several cores."""

import io
import os
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple, TextIO, cast

from damcore_support.archives import unpacked
from damcore_support.catalogue import _, joined
from damcore_support.decoding import decoded
from damcore_support.processes import Processes

from ..pdn import PdnError, read_games
from ._store import Ready, ready

PIECE_CHARACTERS = 1_000_000
_SUFFIXES = (".pdn", ".pgn", ".txt", ".gz", ".zip")
# A result, and then the tags of the next game.
_BETWEEN_GAMES = re.compile(
    r'(?:\n|[0-9!?})] +)(?:[012]-[012]|1/2-1/2|\*)[ \n]{0,9}\n(?=\[[A-Za-z]{1,40} ")'
)

File = str | os.PathLike[str] | io.FileIO
Report = Callable[[str, Exception], object]


class _Read(NamedTuple):
    game: Ready | PdnError
    warnings: list[PdnError]
    is_prose: bool = False


class Files:
    def __init__(
        self,
        paths: Iterable[File],
        variant: str | None,
        encoding: str | None,
        jobs: int,
        on_problem: Report,
        on_warning: Report,
    ) -> None:
        self._paths, self._variant, self._encoding = list(paths), variant, encoding
        self._names = set(map(str, self._paths))
        self._on_problem, self._on_warning = on_problem, on_warning
        self._jobs, self._pool = jobs, Processes(jobs)
        self._stream: io.FileIO | None = None
        self._size = self._size_read = self._count = 0

    @property
    def done(self) -> float:
        """The share of the bytes that has been read."""
        stream = self._stream
        position = stream.tell() if stream and not stream.closed and stream.seekable() else 0
        return min((self._size_read + position) / max(self._size, 1), 1)

    def games(self) -> Generator[Ready, None, None]:
        """A lone file or folder without any game is an error, not a problem among others."""
        files = [file for path in self._paths for file in self._files_in(path)]
        sizes = list(map(_size_of, files))
        self._size = sum(sizes)
        with closing(self._pool):
            for file, size in zip(files, sizes, strict=True):
                try:
                    yield from self._games_in(file)
                except (OSError, ValueError) as error:
                    if len(files) == 1 and not self._count:
                        raise
                    self._on_problem("", error)
                self._size_read += size

    def _files_in(self, path: File) -> list[File]:
        if isinstance(path, io.FileIO) or not os.path.isdir(path):
            return [path]
        found: list[File] = []
        for folder, folders, names in os.walk(path, onerror=partial(self._on_problem, "")):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            texts = (n for n in sorted(names) if n.lower().endswith(_SUFFIXES) and n[0] != ".")
            found += [file for name in texts if not (file := Path(folder, name)).is_fifo()]
        return found or [path]

    def _games_in(self, file: File) -> Iterator[Ready]:
        count = self._count
        name = _("standard input") if isinstance(file, io.FileIO) else os.fspath(file)
        if isinstance(file, io.FileIO) or not os.path.isdir(file):
            with file if isinstance(file, io.FileIO) else io.FileIO(file) as self._stream:
                for member, content in unpacked(self._stream, name, is_limited=False):
                    try:
                        yield from self._games_in_text(content, member)
                    except ValueError as error:
                        problem = ValueError(joined(", ", [member, error]))
                        if member == name:
                            raise problem from None
                        self._on_problem("", problem)
        if self._count == count:
            raise ValueError(_("{name} has no games", name=name))

    def _games_in_text(self, content: io.BufferedIOBase, name: str) -> Iterator[Ready]:
        text = decoded(content, self._encoding, notify=lambda s: self._on_warning(name, Warning(s)))
        first, cutter = self._count, _Cutter(text)

        def reported(reads: Iterable[_Read], lines_before: int) -> Iterator[Ready]:
            games_before = self._count - first
            for game, warnings, is_prose in reads:
                self._count += 1
                for warning in warnings:
                    self._on_warning(name, _moved(warning, games_before, lines_before))
                if isinstance(game, PdnError):
                    # A folder or an archive often has a text that is about its games.
                    is_aside = (
                        is_prose and name.lower().endswith(".txt") and name not in self._names
                    )
                    report = self._on_warning if is_aside else self._on_problem
                    report(name, _moved(game, games_before, lines_before))
                else:
                    yield game

        lines = 0
        if self._jobs > 1:
            work = partial(_read_piece, self._variant)
            for reads, length in self._pool.map(work, cutter.pieces(), ordered=True):
                yield from reported(reads, lines)
                lines += length
        yield from reported(_read(self._variant, cast("TextIO", cutter)), lines)


class _Cutter:
    """Cuts whole games off a text for as long as that is safe. The rest is read as a file."""

    def __init__(self, file: TextIO) -> None:
        self._file, self._left = file, io.StringIO()

    def pieces(self) -> Iterator[str]:
        text = ""
        while len(text := text + self._file.read(PIECE_CHARACTERS - len(text))) == PIECE_CHARACTERS:
            found = _BETWEEN_GAMES.search(text, len(text) * 7 // 8)
            if not found or text.rfind("{", 0, found.end()) > text.rfind("}", 0, found.end()):
                break
            yield text[: found.end()]
            text = text[found.end() :]
        self._left = io.StringIO(text)

    def readline(self, limit: int) -> str:
        line = self._left.readline(limit)
        return line if line.endswith("\n") else line + self._file.readline(limit - len(line))


def _read(variant: str | None, file: TextIO) -> Iterator[_Read]:
    for game in read_games(file, variant):
        try:
            yield _Read(ready(game), game.warnings)
        except ValueError as error:
            problem = game.error or PdnError(str(error), game.number, 1)
            is_prose = game.number == 1 and not game.tags and bool(game.main_line.comments)
            yield _Read(problem, game.warnings, is_prose and not problem.move)


def _read_piece(variant: str | None, text: str) -> tuple[list[_Read], int]:
    """Its games, and how many lines it has."""
    return list(_read(variant, io.StringIO(text))), text.count("\n")


def _moved(error: PdnError, games: int, lines: int) -> PdnError:
    """With its place in the whole file."""
    reason, game, line, *move = error.args
    return PdnError(reason, game + games, line + lines, *move)


def _size_of(file: File) -> int:
    try:
        return os.stat(file.fileno() if isinstance(file, io.FileIO) else file).st_size
    except OSError:
        return 0
