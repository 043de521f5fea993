"""JSON checked against declared types by msgspec, with errors that name the field and the cause."""

import re
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from .catalogue import _, listed, pgettext

T = TypeVar("T")

_PLACE = re.compile(r"(.*?)(?: - at (`key` in )?`\$\.?([^`]*)`)?", re.DOTALL)
_MAX_NAME = 40
_KINDS = {
    "int": _("a whole number"),
    "float": _("a number"),
    "str": pgettext("JSON", "text"),
    "bool": _("true or false"),
    "array": _("a list"),
    "object": _("a JSON object"),
}
# What msgspec says, and our words for it. It has no error codes.
_CAUSES = {
    r"Object missing required field `(?P<name>.*)`": _('{field} has no "{name}"'),
    r"Object contains unknown field `(?P<name>.*)`": _('{field} has the unknown key "{name}"'),
    r"Expected `\w+` >= (?P<bound>\S+)": _("{field} must be at least {bound}"),
    r"Expected `\w+` <= (?P<bound>\S+)": _("{field} must be at most {bound}"),
    r"Expected `\w+` > (?P<bound>\S+)": _("{field} must be above {bound}"),
    r"Expected `\w+` < (?P<bound>\S+)": _("{field} must be below {bound}"),
    r"Expected `str` of length <= (?P<bound>\d+)": _("{field} may have at most {bound} characters"),
    r"Expected `\w+` of length <= (?P<bound>\d+)": _("{field} may have at most {bound} entries"),
    r"Expected `\w+` of length >= 1": _("{field} must not be empty"),
    r"Expected `array` of length (?P<bound>\d+),.*": _("{field} must have {bound} entries"),
    r"Expected `str` matching regex (?P<form>.*)": _("{field} must have the form {form}"),
    r".*out of range": _("{field} is out of range"),
}


def converted(value: object, kind: type[T], what: str, *, strict: bool = True) -> T:
    """Parsed JSON as `kind`, or a ValueError. `what` names the whole value, as in "the request".

    Unless `strict`, 16.0 and "16" will do for 16.
    """
    try:
        return msgspec.convert(value, kind, strict=strict, str_keys=True)
    except msgspec.ValidationError as error:
        raise _explained(error, kind, what) from None
    except RecursionError:
        raise ValueError(_("{what} is nested too deeply", what=what)) from None


def decoded(content: bytes | str, kind: type[T], what: str) -> T:
    """As `converted`, for JSON text."""
    try:
        return msgspec.json.decode(content, type=kind)
    except msgspec.ValidationError as error:
        raise _explained(error, kind, what) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise ValueError(_("{what} is not JSON: {cause}", what=what, cause=str(error))) from None
    except RecursionError:
        raise ValueError(_("{what} is nested too deeply", what=what)) from None


def _explained(error: msgspec.ValidationError, kind: type, what: str) -> ValueError:
    if isinstance(error.__cause__, ValueError):  # from the type's own __post_init__
        return error.__cause__
    parts = _PLACE.fullmatch(str(error))
    assert parts
    cause, is_key, path = parts[1], parts[2], parts[3] or ""
    field = _("a key of {field}", field=path or what) if is_key else path or what
    if found := re.fullmatch(r"Expected `([\w| ]+)`(?:, got `(\w+)`)?", cause):
        return ValueError(_wrong_kind(field, found[1].split(" | "), found[2]))
    if found := re.fullmatch(r"Invalid (?:enum )?value (.*)", cause, re.DOTALL):
        steps = re.findall(r"\[[^]]*\]|[^.[]+", path)
        if choices := ", ".join(map(str, _choices(inspect.type_info(kind), steps))):
            data = {"field": field, "choices": choices, "value": found[1][:_MAX_NAME]}
            return ValueError(_("{field} must be one of {choices}, not {value}", **data))
    for pattern, message in _CAUSES.items():
        if found := re.fullmatch(pattern, cause, re.DOTALL):
            data = {name: text[:_MAX_NAME] for name, text in found.groupdict().items()}
            return ValueError(message.format(field=field, **data))
    return ValueError(_("{field} is not valid: {cause}", field=field, cause=cause[:200]))


def _wrong_kind(field: str, expected: list[str], got: str | None) -> str:
    kinds = listed((_KINDS.get(name, name) for name in expected if name != "null"), either=True)
    if got is None:
        return _("{field} must be {kind}", field=field, kind=kinds)
    return _("{field} must be {kind}, not {got}", field=field, kind=kinds, got=_KINDS.get(got, got))


def _choices(kind: Any, steps: list[str]) -> list[object]:
    """The values that a Literal, an enum or a tag allows at the end of this path."""
    if isinstance(kind, inspect.UnionType):
        return [choice for member in kind.types for choice in _choices(member, steps)]
    if not steps:
        values = kind.cls if isinstance(kind, inspect.EnumType) else getattr(kind, "values", ())
        return [getattr(value, "value", value) for value in values]
    if steps[0] == getattr(kind, "tag_field", None):
        return [kind.tag]
    fields = {field.encode_name: field.type for field in getattr(kind, "fields", ())}
    inner = fields.get(steps[0]) or getattr(kind, "item_type", getattr(kind, "value_type", None))
    return _choices(inner, steps[1:]) if inner else []
