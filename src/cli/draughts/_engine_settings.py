"""The engine's settings as command-line options, and running a line protocol."""

import io
import select
import sys
from collections.abc import Callable, Mapping
from typing import IO, Any

import click

from damcore.play import SETTINGS, Settings

from ..options import Command

_DEFAULTS = Settings()
_SECONDS_TO_NOTICE_A_SIGNAL = 0.25


def setting_options(*left_out: str, defaults: Settings = _DEFAULTS) -> Callable[[Command], Command]:
    """An option for each setting. The command hands the values to `read_settings`."""

    def decorate(command: Command) -> Command:
        for setting in reversed([each for each in SETTINGS if each.name not in left_out]):
            default = setting.text(defaults)
            text = f"{setting.help}  [default: {default}]" if default else setting.help
            flag: Any = {"is_flag": False, "flag_value": "true"} if setting.kind is bool else {}
            click.option(f"--{setting.name}", help=text, metavar=setting.usage, **flag)(command)
        return command

    return decorate


def read_settings(options: Mapping[str, str | None], defaults: Settings = _DEFAULTS) -> Settings:
    settings = defaults
    for name, text in options.items():
        if text is not None:
            settings = settings.changed(name, text)
    return settings


class _InterruptibleInput(io.FileIO):
    """A signal that comes just before a read does not break it off, so wait in short spells."""

    def readinto(self, buffer: Any, /) -> int | None:
        if sys.platform != "win32":  # where only sockets can be waited for
            while not select.select([self], [], [], _SECONDS_TO_NOTICE_A_SIGNAL)[0]:
                pass
        return super().readinto(buffer)


def serve(protocol: Callable[[IO[bytes], IO[bytes], Settings], None], settings: Settings) -> None:
    with (
        io.BufferedReader(_InterruptibleInput(sys.stdin.fileno(), closefd=False)) as commands,
        # Unbuffered, so that nothing is left to fail at exit if the GUI has gone.
        open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as output,
    ):
        protocol(commands, output, settings)
