"""The output files of a long run over games, which Ctrl-C may cut short."""

import hashlib
import itertools
import os
import shutil
import tempfile
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, Any, TypeVar

import click

from damcore.coach.journal import Journal
from damcore_support.catalogue import _, joined, ngettext
from damcore_support.files import written_whole

from ..batch import check_outputs
from ..interrupts import CtrlC
from ..output import print_file, report_note
from ..program import INTERRUPTED
from ._pdn_input import Entry

_Result = TypeVar("_Result")


class GameOutputs:
    """A PDN file that grows game by game, and an HTML page. `job` tells one command from another.

    An interrupted run replaces no file but one that the same command has left unfinished, with no
    more games in it. Otherwise it writes beside the file, as `report.unfinished.html`. A finished
    run keeps any other file that is in its way as a backup.
    """

    def __init__(
        self, paths: tuple[str, ...], pdn: str | None, html: str | None, as_json: bool, job: object
    ) -> None:
        if [pdn, html].count("-") + as_json > 1:
            raise click.UsageError(_("only one of --json, -o and --html can use standard output"))
        check_outputs(paths, [pdn, html])
        self._pdn, self._html, self._job = pdn, html, (list(map(os.path.realpath, paths)), job)
        self.files = [name for name in (pdn, html) if name and name != "-"]
        self.can_print = not as_json and "-" not in (pdn, html)  # for text on standard output
        self.games, self.is_interrupted, self._has_content = 0, False, False
        self._last: Entry | None = None
        self._journal: Journal[Any] | None = None

    def open_journal(self, kind: type[Journal[_Result]], work: object) -> Journal[_Result] | None:
        """Where the results wait for the same command, if it writes a file."""
        if self.files:
            key = list(map(os.path.realpath, self.files)), work
            self._journal = kind(_cache_file("journals", key))
        return self._journal

    def fill(
        self,
        results: Generator[tuple[Entry, _Result | str], None, None],
        take: Callable[[Entry, _Result | str], str | None],
        page: Callable[[], str],
    ) -> bool:
        """`take` gives a result's PDN, or None if it adds nothing. Returns whether any did."""
        with CtrlC() as ctrl_c, tempfile.TemporaryFile() as spool, tempfile.TemporaryFile() as html:
            try:
                with closing(results):
                    for entry, result in results:
                        with ctrl_c.held():
                            self._add(take(entry, result), spool)
                            self.games += not isinstance(result, str)
                            self._last = entry
                ctrl_c.disarm()
            except KeyboardInterrupt:
                self.is_interrupted = True
            if self._has_content and self._pdn and self._pdn != "-":
                self._write(self._pdn, spool)
            if self._has_content and self._html == "-":
                print_file(page())
            elif self._has_content and self._html:
                html.write(page().encode(errors="replace"))
                self._write(self._html, html)
        return self._has_content

    def finish(self, status: int) -> int:
        """The exit status. An interrupted run says how far it got, and keeps its journal."""
        if not self.is_interrupted:
            if self._journal:
                self._journal.discard()
            return status
        note = _("Interrupted before the first game was done.")
        if self._last:
            note = _(
                "Interrupted: {games} done, up to game {number} of {file}.",
                games=games_text(self.games),
                number=self._last.game.number,
                file=self._last.file,
            )
        advice = [_("The same command goes on from there.")] if self._journal and self.games else []
        report_note(joined(" ", [note, *advice]))
        return INTERRUPTED

    def _add(self, pdn: str | None, spool: IO[bytes]) -> None:
        self._has_content |= pdn is not None
        if self._pdn == "-" and pdn:
            print_file(pdn)
        elif self._pdn and pdn:
            spool.write(pdn.encode())

    def _write(self, name: str, content: IO[bytes]) -> None:
        content.seek(0)
        path = Path(name)
        if self.is_interrupted:
            path = next(filter(self._may_replace, _names_for(path)))
        with written_whole(path, "wb", keep_old=self._unfinished_games(path) is None) as file:
            shutil.copyfileobj(content, file)
        with suppress(OSError):  # at worst an unfinished file stays behind
            if self.is_interrupted:
                self._note_unfinished(path)
            else:
                self._tidy_up(path)
        if path != Path(name):
            report_note(
                _("{name} is left as it was; what is done is in {path}.", name=name, path=path)
            )

    def _may_replace(self, path: Path) -> bool:
        if not (path.is_file() and path.stat().st_size):
            return True
        games = self._unfinished_games(path)
        return games is not None and games <= self.games

    def _unfinished_games(self, path: Path) -> int | None:
        """How many games the file has, if it is as an interrupted run of this job left it."""
        with suppress(OSError, ValueError):
            digest, games = self._note_for(path).read_text("ascii").split()
            return int(games) if digest == _digest(path) else None
        return None

    def _note_unfinished(self, path: Path) -> None:
        if path.is_file():
            note = self._note_for(path)
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_text(f"{_digest(path)} {self.games}", "ascii")

    def _tidy_up(self, path: Path) -> None:
        for other in itertools.takewhile(Path.exists, _names_for(path)):
            if other != path and self._unfinished_games(other) is not None:
                other.unlink()
            self._note_for(other).unlink(missing_ok=True)

    def _note_for(self, path: Path) -> Path:
        return _cache_file("unfinished", (os.path.realpath(path), self._job))


def games_text(count: int) -> str:
    return ngettext("{n} game", "{n} games", count)


def _cache_file(folder: str, key: object) -> Path:
    import platformdirs

    name = hashlib.sha256(ascii(key).encode()).hexdigest()[:32]
    return platformdirs.user_cache_path("damcore", appauthor=False) / folder / name


def _names_for(path: Path) -> Iterator[Path]:
    yield path
    for count in itertools.count(1):
        yield path.with_stem(f"{path.stem}.unfinished" + f"-{count}" * (count > 1))


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
