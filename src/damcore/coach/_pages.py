"""The templates of the HTML pages, which need no other file and run no script."""

import re
from typing import TYPE_CHECKING

from ..pieces import Color
from ._scoresheet import labels_in
from ._wording import Wording, capitalised

if TYPE_CHECKING:
    import jinja2

_QUIET_MOVE = re.compile(r"\b([0-9]+-[0-9]+)\b")


def templates_in(words: Wording) -> "jinja2.Environment":
    """They escape whatever is not marked as safe."""
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals.update(
        lang=words.lang,
        labels=labels_in(words),
        side_names=[capitalised(words.side(side)) for side in Color],
    )
    templates.filters.update(split_at_moves=_QUIET_MOVE.split)
    return templates
