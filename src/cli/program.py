"""What every program shares: its commands, its standard streams, and errors as one line."""

import errno
import importlib
import io
import os
import pkgutil
import sys
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import click

from damcore_support.interrupts import ending_as_ctrl_c

from .language import language_of
from .options import add_language_option
from .output import report_error, report_warning, shortage_in

BAD_INPUT = 2
INTERRUPTED = 130
BROKEN_PIPE = 141
_INPUT_ERRORS = (click.ClickException, ValueError, OSError)


class Program(click.Group):
    """A program whose commands are the public modules of a package, each with a `command`.

    Only the module that runs is imported, which keeps the start quick.
    """

    def __init__(
        self, name: str, package: str, help_text: str, aliases: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(
            name,
            help=help_text,
            context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
        )
        self._package = package
        self._aliases = aliases or {}
        click.version_option(package_name="damcore", prog_name=name)(self)
        add_language_option(self)

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(importlib.import_module(self._package).__path__)
        return sorted(module.name for module in modules if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = self._aliases.get(cmd_name, cmd_name)
        if name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{self._package}.{name}").command
        add_language_option(command)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # click would exit with 1, which says that an item has failed
            return BROKEN_PIPE

    def run(self, arguments: Sequence[str] | None = None) -> NoReturn:
        """Run a command and exit. A ValueError or OSError from it counts as bad input."""
        _prepare_streams()
        with language_of(sys.argv[1:] if arguments is None else arguments):
            try:
                with ending_as_ctrl_c(), warnings.catch_warnings():
                    warnings.showwarning = report_warning  # type: ignore[assignment]
                    status = self.main(arguments, prog_name=self.name, standalone_mode=False)
                    sys.stdout.flush()
            except click.exceptions.NoArgsIsHelpError as error:
                print(error.format_message())
                status = 0
            except (click.Abort, KeyboardInterrupt):
                status = INTERRUPTED
            except Exception as error:
                if not (isinstance(error, _INPUT_ERRORS) or shortage_in(error)):
                    raise
                status = BROKEN_PIPE if _is_broken_pipe(error) else BAD_INPUT
                if status == BAD_INPUT:
                    report_error(error)
        _drop_unwritable_output()
        sys.exit(status if isinstance(status, int) else 0)


def _prepare_streams() -> None:
    """A closed input is empty, and what is written to a closed output is dropped."""
    # In this order each gets its own number, which no file that we open must get.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            nothing = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(nothing, True)
            setattr(sys, name, os.fdopen(nothing, mode, encoding="utf-8", closefd=False))
    # Windows would give a pipe or a file its code page, which lacks most names and the suits.
    in_utf8 = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if in_utf8 else None, errors="replace")


def _is_broken_pipe(error: BaseException) -> bool:
    """Whether the reader of our output has gone, as `head` does."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.filename is None:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def _drop_unwritable_output() -> None:
    """Python flushes once more at exit, which must not complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
