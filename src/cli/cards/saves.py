"""Where the terminal keeps its matches, and the options that pick one."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_data_path

from damcore_support.catalogue import _, joined
from klaverjas import Match, klaberjass
from klaverjas.saves import Save, SaveError, open_latest, open_save

AnyMatch = TypeVar("AnyMatch", Match, klaberjass.Match)


def save_folder(game: str) -> Path:
    return user_data_path("damcore", appauthor=False) / game


@contextmanager
def open_match(
    game: str,
    kind: type[AnyMatch],
    settings: Mapping[str, Any],
    path: str | None,
    new: bool,
    defaults: Mapping[str, Any] | None = None,
) -> Iterator[Save[AnyMatch]]:
    """`settings` are arguments of `kind`, None where the user gave none; a new match then takes
    its `defaults`."""
    if path == "-":
        raise ValueError(_("a match is saved in a file, not on standard output"))
    given = {name: value for name, value in settings.items() if value is not None}
    if path is None:
        opening = open_latest(save_folder(game), kind, new=new, defaults=defaults, **given)
        way_out = _("--new starts a new match")
    else:
        opening = open_save(path, kind, new=new, defaults=defaults, **given)
        way_out = _("name another file for a new match")
    try:
        with opening as save:
            yield save
    except SaveError as error:
        raise ValueError(joined("; ", [error, way_out])) from error
