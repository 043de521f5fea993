"""Words for people: written in English, and translated with gettext when they are shown.

A language is one file in `locale/`. docs/development.md says how to add one.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from gettext import GNUTranslations
from numbers import Real
from typing import Any, Self

ENGLISH = "en"
DOMAIN = "damcore"
FOLDER = os.path.join(os.path.dirname(__file__), "locale")


class Text(str):
    """English text that keeps its message and its data, so that `translated` can word it anew."""

    render: Callable[[str], str]

    def __new__(cls, render: Callable[[str], str]) -> Self:
        text = super().__new__(cls, render(ENGLISH))
        text.render = render
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        return Text, (self.render,)

    def __str__(self) -> Self:
        """So `str(error)` keeps the translation of the error's message."""
        return self

    def format(self, /, **data: object) -> "Text":  # type: ignore[override]
        """Fills the fields of a message that was made without data."""
        # A board may have changed by the time the text is shown, and an error may not pickle.
        fixed = {k: v if isinstance(v, str | Real) else message_of(v) for k, v in data.items()}
        return Text(partial(_filled, self, fixed))


def _(message: str, /, **data: object) -> Text:
    text = Text(partial(_looked_up, "gettext", (message,), message))
    return text.format(**data) if data else text


def pgettext(context: str, message: str, /, **data: object) -> Text:
    """For a message that is translated in several ways, depending on its `context`."""
    text = Text(partial(_looked_up, "pgettext", (context, message), message))
    return text.format(**data) if data else text


def ngettext(singular: str, plural: str, n: int, /, **data: object) -> Text:
    """The count fills the field `n`."""
    english = singular if n == 1 else plural
    text = Text(partial(_looked_up, "ngettext", (singular, plural, int(n)), english))
    return text.format(**{"n": n, **data})


def joined(separator: str, parts: Iterable[object]) -> Text:
    return Text(partial(_joined, separator, tuple(map(message_of, parts))))


def listed(parts: Iterable[object], *, either: bool = False) -> Text:
    """As in "a, b and c", or with `either` "a, b or c"."""
    items = list(parts)
    if len(items) < 2:
        return joined("", items)
    template = _("{others} or {last}") if either else _("{others} and {last}")
    return template.format(others=joined(", ", items[:-1]), last=items[-1])


def capitalised(text: str) -> Text:
    return Text(partial(_capitalised, text))


def message_of(value: object) -> str:
    """Like `str`, but the usual errors of the operating system can be translated too."""
    if not isinstance(value, OSError) or not value.strerror:
        return str(value)
    return joined(": ", [value.filename, cause_of(value)]) if value.filename else cause_of(value)


def cause_of(error: OSError) -> str:
    """Without the file name or the address that Python adds."""
    cause = error.strerror or str(error)
    return _SYSTEM_ERRORS.get(cause.partition(" (")[0], cause)


def translated(value: object, lang: str) -> str:
    """A text or an error as a plain `str` in that language."""
    text = message_of(value)
    return text.render(lang) if isinstance(text, Text) else text


@cache
def languages() -> tuple[str, ...]:
    """English first."""
    return (ENGLISH, *sorted(entry.name for entry in os.scandir(FOLDER) if entry.is_dir()))


def language(lang: object) -> str:
    """The code of a language that we have; anything else is a ValueError."""
    code = lang.strip().lower() if isinstance(lang, str) else None
    for known in languages():
        if known.lower() == code:
            return known
    message = _("unknown language {name}: choose {known}")
    raise ValueError(message.format(name=repr(lang)[:40], known=listed(languages(), either=True)))


def template_functions(lang: str) -> dict[str, Callable[..., str]]:
    """The globals with which a Jinja template words its messages."""

    def in_language(make: Callable[..., Text]) -> Callable[..., str]:
        return lambda *message, **data: translated(make(*message, **data), lang)

    return {make.__name__: in_language(make) for make in (_, ngettext, pgettext)}


def page_catalogue(lang: str) -> dict[str, object]:
    """A language as JSON for the page. A message that is not in it is shown in English.

    `messages` has the forms of each message, under its id or under "context\\x04id". The form
    for a count is `plural[n]`, or from 200 on `plural[100 + n % 100]`.
    """
    messages: dict[str, list[str]] = {}
    if (lang := language(lang)) == ENGLISH:
        return {"lang": lang, "messages": messages, "plural": [int(n != 1) for n in range(200)]}
    catalogue: Any = _catalogue(lang)  # gettext has no public way to list its messages
    for key, form in catalogue._catalog.items():
        if key:
            messages.setdefault(key if isinstance(key, str) else key[0], []).append(form)
    return {"lang": lang, "messages": messages, "plural": list(map(catalogue.plural, range(200)))}


@cache
def _catalogue(lang: str) -> GNUTranslations:
    with open(os.path.join(FOLDER, lang, "LC_MESSAGES", f"{DOMAIN}.mo"), "rb") as file:
        return GNUTranslations(file)


def _looked_up(method: str, key: tuple[object, ...], english: str, lang: str) -> str:
    if lang == ENGLISH or language(lang) == ENGLISH:
        return english
    return str(getattr(_catalogue(language(lang)), method)(*key))


def _filled(template: Text, data: Mapping[str, object], lang: str) -> str:
    if lang != ENGLISH:
        data = {name: _Field(value, lang) for name, value in data.items()}
    return template.render(lang).format_map(data)


def _joined(separator: str, parts: Iterable[str], lang: str) -> str:
    return translated(separator, lang).join([translated(part, lang) for part in parts])


def _capitalised(text: str, lang: str) -> str:
    words = translated(text, lang)
    return words[:1].upper() + words[1:]


class _Field:
    """A message's data in a language: texts are translated, and numbers get its separators."""

    def __init__(self, value: object, lang: str) -> None:
        self._value = value if isinstance(value, Real) else translated(value, lang)
        self._lang = lang

    def __format__(self, spec: str) -> str:
        text = format(self._value, spec)
        if isinstance(self._value, str):
            return text
        return re.sub("[.,]", lambda sign: _SEPARATORS[sign[0]].render(self._lang), text)

    def __repr__(self) -> str:
        return repr(self._value)

    def __str__(self) -> str:
        return str(self._value)


_SEPARATORS = {".": pgettext("decimal separator", "."), ",": pgettext("thousands separator", ",")}
_SYSTEM_ERRORS: dict[str, Text] = {
    text: text
    for text in (
        _("Address already in use"),
        _("Cannot allocate memory"),
        _("Connection refused"),
        _("File name too long"),
        _("File too large"),
        _("Is a directory"),
        _("No space left on device"),
        _("No such file or directory"),
        _("Not a directory"),
        _("Permission denied"),
        _("Read-only file system"),
    )
}
