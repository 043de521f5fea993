"""The language in which a program speaks."""

import gettext
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from damcore_support.catalogue import DOMAIN, ENGLISH, FOLDER, _, language, ngettext

_chosen = ENGLISH


def chosen_language() -> str:
    return _chosen


@contextmanager
def language_of(arguments: Sequence[str]) -> Iterator[None]:
    """Takes --lang before click does, which may find fault with an option in front of it."""
    global _chosen
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if argument == "--":
            break
        name, has_value, value = argument.partition("=")
        if name == "--lang":
            with suppress(ValueError):
                _chosen = language(value if has_value else following)
    if _chosen == ENGLISH:
        yield
        return
    # Click words its errors with gettext's global domain, in the language of the environment.
    domain, setting = gettext.textdomain(), os.environ.get("LANGUAGE", "")
    gettext.bindtextdomain(gettext.textdomain(DOMAIN), FOLDER)
    os.environ["LANGUAGE"] = _chosen
    try:
        yield
    finally:
        _chosen, os.environ["LANGUAGE"] = ENGLISH, setting
        gettext.textdomain(domain)


def messages_of_click() -> None:
    """Never called: it puts the usage errors of click in the catalogue."""
    _("No such option {name!r}.")
    _("No such command {name!r}.")
    _("Missing command.")
    _("Missing argument")
    _("Missing option")
    _("Invalid value: {message}")
    _("Invalid value for {param_hint}: {message}")
    _("Option {name!r} does not take a value.")
    _("{value!r} is not a valid {number_type}.")
    _("{value} is not in the range {range}.")
    _("{name} {filename!r} does not exist.")
    _("{name} {filename!r} is a file.")
    _("{name} {filename!r} is a directory.")
    _("{name} {filename!r} is not readable.")
    ngettext("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)", 1)
    ngettext("{value!r} is not {choice}.", "{value!r} is not one of {choices}.", 1)
    ngettext(
        "Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments.", 1
    )
    ngettext("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})", 1)
