"""Results on standard output; errors and progress on standard error.

All that the commands print passes through here, to be translated and made safe for a terminal.
"""

import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import click

from damcore_support.catalogue import _, translated
from damcore_support.checks import without_controls

from .language import chosen_language

# Stands for the escape character in our own colours. No input can hold it.
_OWN_ESCAPE = f"<{os.urandom(8).hex()}>"


def say(text: object = "", *, nl: bool = True, **style: Any) -> None:
    """Prints a result. `style` is as for `click.style`."""
    words = without_controls(styled(text, **style) if style else _in_words(text))
    click.echo(words.replace(_OWN_ESCAPE, "\x1b"), nl=nl)


def styled(text: object, **style: Any) -> str:
    """A coloured part of a line for `say`."""
    words = without_controls(_in_words(text))
    return click.style(words, **style).replace("\x1b", _OWN_ESCAPE)


def print_file(text: str) -> None:
    """Content for `-o -`: in UTF-8 as a file would be, whatever the terminal's encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(without_controls(text).encode(errors="replace"))


def print_json(record: Mapping[str, object]) -> None:
    click.echo(json.dumps(record, allow_nan=False))


def printable(text: object) -> str:
    """Users' text on one line, without control characters that a terminal would obey."""
    return "".join(c if c.isprintable() else "?" for c in " ".join(_in_words(text).split()))


def report_note(message: object) -> None:
    # If standard error is closed, the work goes on.
    with suppress(OSError):
        # With `err=True` click would bypass a progress bar's stream, and write into its line.
        click.echo(printable(message), file=sys.stderr)


def report_error(error: object) -> None:
    if isinstance(error, click.ClickException):
        vars(error).update(message=_in_words(error.message))
        error = error.format_message()
    report_note(_("error: {message}", message=shortage_in(error) or error))


def report_warning(message: object, *_details: object) -> None:
    """Also serves as `warnings.showwarning`."""
    report_note(_("warning: {message}", message=message))


def _in_words(text: object) -> str:
    return translated(text, chosen_language())


@contextmanager
def progress_bar(description: str, total: float | None) -> Iterator[Callable[..., None]]:
    """Yields `advance(steps=1, note="")`. The bar shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda steps=1, note="": None
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.fields[note]}", markup=False),
        console=Console(stderr=True),
        redirect_stdout=sys.stdout.isatty(),
        transient=True,
    ) as bar:
        task = bar.add_task(printable(description), total=total, note="")
        yield lambda steps=1, note="": bar.update(task, advance=steps, note=printable(note))


def shortage_in(error: object) -> str | None:
    """What the system could not give us, if that is the cause."""
    if isinstance(error, MemoryError):
        return str(error) or _("out of memory")
    if isinstance(error, ImportError) and "failed to map segment" in str(error):
        return _("out of memory")
    if isinstance(error, RuntimeError) and "can't start new thread" in str(error):
        return _("the system cannot start another thread: ask for fewer threads or jobs")
    return None
