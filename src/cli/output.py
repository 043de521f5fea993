"""Results on standard output; errors and progress on standard error."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

import click


def print_json(record: Mapping[str, object]) -> None:
    click.echo(json.dumps(record, allow_nan=False))


def printable(text: str) -> str:
    """Users' text on one line, without control characters that a terminal would obey."""
    return "".join(c if c.isprintable() else "?" for c in " ".join(text.split()))


def report_note(message: str) -> None:
    # With nobody left to read it, the work goes on.
    with suppress(OSError):
        # With `err=True` click would go round a progress bar's stream, and write into its line.
        click.echo(printable(message), file=sys.stderr)


def report_error(message: str) -> None:
    report_note(f"error: {message}")


def report_warning(message: object, *_details: object) -> None:
    """Also serves as `warnings.showwarning`."""
    report_note(f"warning: {message}")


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
        task = bar.add_task(description, total=total, note="")
        yield lambda steps=1, note="": bar.update(task, advance=steps, note=note)


def describe_error(error: Exception) -> str:
    if isinstance(error, click.ClickException):
        return error.format_message()
    if isinstance(error, OSError) and error.filename is not None:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, MemoryError):
        return str(error) or "out of memory"
    return str(error)
