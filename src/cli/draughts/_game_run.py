"""What `review` and `puzzles` share: a long run over games, which Ctrl-C may cut short."""

import hashlib
import os
import shutil
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property, reduce
from pathlib import Path
from typing import TypeVar

import click

from damcore.coach.journal import Journal
from damcore.draws import DRAW_RULES
from damcore_support.catalogue import _, joined, ngettext
from damcore_support.files import written_whole
from damcore_support.interrupts import uninterrupted

from ..batch import check_outputs, name_of
from ..options import encoding_option, json_option, language_option
from ..output import print_file, report_note
from ..program import INTERRUPTED
from ._game_choice import chosen_games, game_option
from ._game_jobs import Work, results_of
from ._pdn_input import Entry, Inputs, files_argument, variant_option
from ._workers import jobs_option, scheduler_option

_Result = TypeVar("_Result")


def run_options(command: Callable[..., int]) -> Callable[..., int]:
    """Those of a `GameRun`, but for -o and --html, which each command describes itself."""
    rules_option = click.option(
        "--draw-rules",
        type=click.Choice(DRAW_RULES, case_sensitive=False),
        help="Which draw rules apply.  [default: those under which each game was played]",
    )
    reading = files_argument, game_option, variant_option, encoding_option, rules_option
    options = *reading, jobs_option, scheduler_option, language_option, json_option
    return reduce(lambda inner, option: option(inner), reversed(options), command)


@dataclass
class GameRun:
    """An interrupted run replaces only a file that the same command has left unfinished.

    Otherwise it writes beside the file, as `report.unfinished.html`. A finished run keeps any other
    file that is in its way as a backup.
    """

    paths: tuple[str, ...]
    numbers: tuple[int, ...]
    variant: str | None
    encoding: str | None
    draw_rules: str | None
    jobs: int | None
    scheduler: str | None
    lang: str
    as_json: bool
    output: str | None
    html: str | None

    def __post_init__(self) -> None:
        outputs = [self.output, self.html]
        if outputs.count("-") + self.as_json > 1:
            raise click.UsageError(_("only one of --json, -o and --html can use standard output"))
        check_outputs(self.paths, outputs)
        self.inputs = Inputs(self.paths, self.variant, self.encoding)
        self.entries = chosen_games(self.inputs, self.numbers)
        self.title = ", ".join(os.path.basename(name_of(path)) for path in self.paths)
        self.files = [name for name in outputs if name and name != "-"]
        self.can_print = not self.as_json and "-" not in outputs  # for text on standard output
        self._games, self._is_interrupted = 0, False
        self._last: Entry | None = None

    @property
    def games_done(self) -> str:
        return ngettext("{n} game", "{n} games", self._games)

    def work_through(
        self,
        work: Work[_Result],
        journal: type[Journal[_Result]],
        take: Callable[[Entry, _Result | str], str | None],
        page: Callable[[], str],
    ) -> bool:
        """Returns whether there was anything to write.

        `take` gets each result, or the reason why there is none. It gives the result's PDN, or None
        if it adds nothing.
        """
        kept = journal(self._cache / "journal") if self.files else None
        results = results_of(work, self.entries, self.draw_rules, self.jobs, self.scheduler, kept)
        texts: list[str] = []
        try:
            with closing(results):
                for entry, result in results:
                    with uninterrupted():
                        self._report(entry, result)
                        if (pdn := take(entry, result)) is not None:
                            texts.append(pdn)
                        if pdn and self.output == "-":
                            print_file(pdn)
        except KeyboardInterrupt:
            self._is_interrupted = True
        with suppress(KeyboardInterrupt), uninterrupted():
            if texts and self.output and self.output != "-":
                self._write(self.output, "".join(texts))
            if texts and self.html:
                self._write(self.html, page())
        return bool(texts)

    def finish(self) -> int:
        """The exit status. An interrupted run says how far it got, and keeps its journal."""
        if not self._is_interrupted:
            shutil.rmtree(self._cache, ignore_errors=True)
            return self.inputs.status
        note = _("Interrupted before the first game was done.")
        if self._last:
            note = _("Interrupted: {games} done, up to game {number} of {file}.").format(
                games=self.games_done, number=self._last.game.number, file=self._last.file
            )
        advice = [_("The same command goes on from there.")] if self.files and self._games else []
        report_note(joined(" ", [note, *advice]))
        return INTERRUPTED

    def _report(self, entry: Entry, result: object) -> None:
        self._last = entry
        self.inputs.warn(entry)
        if isinstance(result, str):
            self.inputs.fail(entry, result)
        else:
            self._games += 1

    def _write(self, name: str, text: str) -> None:
        if name == "-":
            print_file(text)
            return
        path = Path(name)
        beside = path.with_stem(f"{path.stem}.unfinished")
        is_taken = path.is_file() and path.stat().st_size and not self._is_unfinished(path)
        if self._is_interrupted and is_taken:
            path = beside
        with written_whole(path, "wb", keep_old=not self._is_unfinished(path)) as file:
            file.write(text.encode(errors="replace"))
        with suppress(OSError):  # at worst an unfinished file stays behind
            if self._is_interrupted and path.is_file():
                self._marker_of(path).touch()
            elif self._is_unfinished(beside):
                beside.unlink()
        if path == beside:
            note = _("{name} is left as it was; what is done is in {path}.")
            report_note(note.format(name=name, path=path))

    def _is_unfinished(self, path: Path) -> bool:
        """Whether the file is as an interrupted run of this command left it."""
        return path.is_file() and self._marker_of(path).exists()

    def _marker_of(self, path: Path) -> Path:
        with path.open("rb") as file:
            return self._cache / hashlib.file_digest(file, "sha256").hexdigest()

    @cached_property
    def _cache(self) -> Path:
        """A folder for this command alone, however many jobs it is run with."""
        import platformdirs

        context = click.get_current_context()
        options = context.params | dict.fromkeys(("jobs", "scheduler", "as_json"))
        command = ascii((os.getcwd(), context.info_name, sorted(options.items())))
        name = hashlib.sha256(command.encode()).hexdigest()[:32]
        return platformdirs.user_cache_path("damcore", appauthor=False) / "runs" / name
