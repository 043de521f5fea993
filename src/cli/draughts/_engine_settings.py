"""The engine's settings as command-line options, and running a line protocol."""

import sys
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from damcore.play._settings import SETTINGS, Number, OneOf, Setting, Settings, Switch
from damcore.protocols._dialect import Dialect

_Command = TypeVar("_Command", bound=Callable[..., Any])
_DEFAULTS = Settings()


def setting_options(
    *left_out: str, defaults: Settings = _DEFAULTS
) -> Callable[[_Command], _Command]:
    """An option for each setting. The command hands the values to `read_settings`."""

    def decorate(command: _Command) -> _Command:
        for setting in reversed(SETTINGS):
            if setting.name not in left_out:
                command = _option(setting, defaults)(command)
        return command

    return decorate


def read_settings(options: Mapping[str, str | None], defaults: Settings = _DEFAULTS) -> Settings:
    settings = defaults
    for name, text in options.items():
        if text is not None:
            settings = settings.changed(name, text)
    return settings


def serve(dialect: type[Dialect], settings: Settings) -> None:
    if not (sys.stdin and sys.stdout):  # closed from the start, which is the end of the input too
        return
    # Unbuffered, so that nothing is left to fail at exit if the GUI has gone.
    with open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as output:
        dialect(output, settings).serve(sys.stdin.buffer)


def _option(setting: Setting, defaults: Settings) -> Callable[[_Command], _Command]:
    kind, default = setting.kind, setting.text(defaults)
    help_text = f"{setting.help}  [default: {default}]" if default else setting.help
    details: dict[str, Any] = {"metavar": "TEXT"}
    if isinstance(kind, Switch):
        details = {"metavar": "[true|false]", "is_flag": False, "flag_value": "true"}
    elif isinstance(kind, OneOf):
        details = {"metavar": f"[{'|'.join(kind.choices)}]"}
    elif isinstance(kind, Number):
        details = {"metavar": f"{kind.lowest}..{kind.highest}" if kind.highest < 1000 else "N"}
    return click.option(f"--{setting.name}", help=help_text, **details)
