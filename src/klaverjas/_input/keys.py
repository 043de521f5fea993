"""The keys of JSON objects. One that is not read never passes without a word."""

import difflib
import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from damcore_support.checks import quoted

# From here on a word counts as a slip of the pen for another: one letter in five.
_ALIKE = 0.8
# Other words for keys that may be left out, where ignoring them would change the deal.
_MEANT = {
    "cardsplayed": "played",
    "gespeeld": "played",
    "playedcards": "played",
    "plays": "played",
    "regels": "rules",
    "ruleset": "rules",
    "seinen": "signals",
}
# A word of its own, however close to "played".
_NO_SLIP = ("player",)
_MAX_NAMED = 5


def _folded(key: object) -> str:
    return re.sub(r"[\s_\-\ufeff\u200b]", "", key).lower() if isinstance(key, str) else ""


def value_of(record: object, key: str) -> Any:
    """The value under `key` in any spelling; None if there is none, or `record` is no object."""
    entries = record.items() if isinstance(record, Mapping) else ()
    values = [value for name, value in entries if _folded(name) == _folded(key)]
    if any(value != values[0] for value in values[1:]):
        raise ValueError(f"{quoted(key)} is given twice")
    return values[0] if values else None


def fields(
    record: object, what: str, required: Sequence[str], optional: Sequence[str] = ()
) -> dict[str, Any]:
    """These keys of a JSON object, without those that are null.

    Letter case, spaces, hyphens and underscores in a key make no difference. Any other key raises
    if it looks like one that is missing, and otherwise gives a warning.
    """
    if not isinstance(record, Mapping):
        raise ValueError(f"{what} must be a JSON object, not {quoted(record)}")
    known = {_folded(key): key for key in (*required, *optional)}
    found = {key: value for key in known.values() if (value := value_of(record, key)) is not None}
    unread = [name for name in record if _folded(name) not in known]
    missing = {folded: key for folded, key in known.items() if key not in found}
    for name in unread:
        if meant := _meant(_folded(name), missing):
            raise ValueError(f'{what} has the unknown key {quoted(name)}: write "{meant}"')
    for key in required:
        if key not in found:
            raise ValueError(f'{what} has no "{key}"')
    if unread:
        names = ", ".join(map(quoted, unread[:_MAX_NAMED])) + ", ..." * (len(unread) > _MAX_NAMED)
        # From this line, so that Python says it once for a file of like deals.
        warnings.warn(f"ignoring unknown keys in {what}: {names}", stacklevel=1)
    return found


def stored(
    record: object, what: str, required: Sequence[str], optional: Sequence[str] = ()
) -> dict[str, Any]:
    """As `fields`, for an object of version 1."""
    version = value_of(record, "version")
    if version not in (1, "1", None) or version is True:
        raise ValueError(f"{what} has version {quoted(version)}; this release reads version 1")
    found = fields(record, what, required, (*optional, "version"))
    found.pop("version", None)
    return found


def _meant(name: str, missing: Mapping[str, str]) -> str | None:
    if name in _NO_SLIP:
        return None
    close = difflib.get_close_matches(_MEANT.get(name, name[:40]), list(missing), 1, _ALIKE)
    return missing[close[0]] if close else None
