"""JSON objects that people write: keys in any spelling, and none ignored in silence."""

import difflib
import re
import warnings
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar, cast, get_type_hints

from damcore_support.catalogue import _
from damcore_support.checks import quoted
from damcore_support.typed_json import converted

T = TypeVar("T")

# A key that differs in at most one letter in five is taken for a typing error.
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
# No typing error, however close to "played" or "players".
_OTHER_WORDS = ("player",)
_MAX_NAMED = 5
_fields_of = cache(get_type_hints)


def _folded(key: object) -> str:
    return re.sub(r"[\s_\-\ufeff\u200b]", "", key).lower() if isinstance(key, str) else ""


def value_of(record: object, key: str) -> Any:
    """The value under `key` in any spelling; None if there is none, or `record` is no object."""
    entries = record.items() if isinstance(record, Mapping) else ()
    values = [value for name, value in entries if _folded(name) == _folded(key)]
    if any(value != values[0] for value in values[1:]):
        raise ValueError(given_twice(key))
    return values[0] if values else None


def given_twice(key: str) -> str:
    return _("{key} is given twice", key=quoted(key))


def parsed(record: object, kind: type[T], what: str) -> T:
    """A JSON object as `kind`. A key that is null counts as absent.

    Letter case, spaces, hyphens and underscores in a key make no difference. An unknown key raises
    if it looks like one that is missing, and otherwise gives a warning.
    """
    if not isinstance(record, Mapping):
        return converted(record, kind, what)
    known = {_folded(key): key for key in _fields_of(cast(type, kind))}
    found = {key: value for key in known.values() if (value := value_of(record, key)) is not None}
    if (version := found.get("version", 1)) not in (1, "1"):
        problem = _("{what} has version {version}; this release reads version 1")
        raise ValueError(problem.format(what=what, version=quoted(version)))
    unread = [name for name in record if _folded(name) not in known]
    missing = {folded: key for folded, key in known.items() if key not in found}
    for name in unread:
        if meant := _meant(_folded(name), missing):
            problem = _('{what} has the unknown key {key}: write "{meant}"')
            raise ValueError(problem.format(what=what, key=quoted(name), meant=meant))
    result = converted(found, kind, what, strict=False)
    if unread:
        names = ", ".join(map(quoted, unread[:_MAX_NAMED])) + ", ..." * (len(unread) > _MAX_NAMED)
        # From this line, so that Python says it once for a file of like deals.
        warnings.warn(
            _("ignoring unknown keys in {what}: {keys}", what=what, keys=names), stacklevel=1
        )
    return result


def _meant(name: str, missing: Mapping[str, str]) -> str | None:
    close = difflib.get_close_matches(_MEANT.get(name, name[:40]), list(missing), 1, _ALIKE)
    return missing[close[0]] if close and name not in _OTHER_WORDS else None
