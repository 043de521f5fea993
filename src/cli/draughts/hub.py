"""`damcore hub`, and the `damcore-hub` program."""

import sys
from contextlib import suppress

import click

from damcore.play import UnknownSettingError
from damcore.protocols import serve_hub

from ..program import Program
from ._engine_settings import read_settings, serve, setting_options


# Bots pass the options of whichever engine they were written for.
@click.command("hub", context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
@setting_options()
def command(**options: str | None) -> None:
    """Be the engine of a draughts GUI or bot, in the Hub 2 protocol.

    The options are the first values of the parameters; unknown options are ignored.
    `damcore-hub` is the same, for GUIs that can pass no argument.

    \b
    Example:
      damcore hub --level 4
    """
    settings = read_settings(options)
    for argument in click.get_current_context().args:
        name, _, value = argument.partition("=")
        with suppress(UnknownSettingError):
            settings = settings.changed(name, value) if value else settings
    serve(serve_hub, settings)


def main() -> None:
    Program("damcore", __name__.rpartition(".")[0], "").run(["hub", *sys.argv[1:]])
