"""Opening, saving and labelling one entry of My games."""

import time
from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta, field

from damcore.games import Entry, Library, LibraryError
from damcore.games.migration import upgraded
from damcore_support.catalogue import _, translated
from damcore_support.checks import one_of

from .._cards.games import GAMES
from .._cards.matches import SavedMatches
from .._draughts.played import catch_up, played_game
from .._draughts.study import content_of, original_of
from .._messages import Asked, Json, MissingError, trouble_text
from .entries import (
    KINDS,
    content_in,
    digest,
    existing,
    kind_of,
    revised,
    revision_of,
    saved,
    whole,
)
from .finding import PAGE, rows_of
from .migration import from_browser

MAX_TITLE = 100

_Count = Annotated[int, Meta(ge=0, le=2**53)]


class Wanted(Asked, kw_only=True):
    kind: str
    id: str = ""
    variant: str = ""


class Change(Asked, kw_only=True):
    id: str
    kind: str
    content: Json
    notes: Json = field(default_factory=dict)
    base: str = ""
    writer: str
    count: _Count
    # A change that a page of damcore 0.2.0 left in the browser names none.
    entry_version: Literal[1, 2] = 1


class Label(Asked, kw_only=True):
    id: str
    title: str | None = None
    deleted: bool | None = None


class Shown(Asked, kw_only=True):
    id: str
    ply: _Count = 0
    flipped: bool | None = None


class Adoption(Asked, kw_only=True):
    slot: str
    record: Json
    used: _Count = 0  # in milliseconds


def open_entry(asked: Wanted, library: Library, matches: SavedMatches) -> Json:
    """The entry with this `id`, or else the latest of its `kind` and `variant`, if there is one."""
    kind, trouble = one_of("kind", asked.kind, KINDS), None
    if asked.id:
        try:
            entry = existing(library, asked.id)
            if entry.kind in GAMES:
                matches.match_in(entry)
            if kind_of(entry.kind) == kind and not entry.deleted:
                return {"entry": whole(entry)}
        except ValueError as error:
            trouble = trouble_text(error, asked.lang)
    try:
        for row in rows_of(library.recent([kind], asked.variant, limit=PAGE), library):
            return {"entry": whole(existing(library, row["id"])), "trouble": trouble}
    except LibraryError as error:
        trouble = trouble_text(error, asked.lang)
    return {"entry": None, "trouble": trouble}


def save(asked: Change, library: Library) -> Json:
    """The answer has another id if the entry had to become a copy."""
    kind, content, notes = one_of("kind", asked.kind, KINDS), asked.content, asked.notes
    if kind in GAMES:
        existing(library, asked.id)
    if asked.entry_version == 1:
        given = {name: value for name, value in content.items() if value is not None}
        content, notes = upgraded(kind, given, notes)
    blank = Entry(id=asked.id, kind=kind, extra={"writer": asked.writer, "count": asked.count})
    entry = saved(library, revised(blank, content, notes, asked.lang), asked.base)
    return {"id": entry.id, "revision": revision_of(entry)}


def label(asked: Label, library: Library) -> Json:
    """Sets the `title`, or whether the entry is `deleted`."""
    with library.changing():
        entry = existing(library, asked.id)
        if asked.title is not None:
            title = " ".join(asked.title.split())
            if len(title) > MAX_TITLE:
                raise ValueError(_("a title may have at most {most} characters", most=MAX_TITLE))
            extra = entry.extra | {"is_copy": entry.extra.get("is_copy") and not title}
            entry = library.put(replace(entry, title=title, extra=extra))
        if asked.deleted is not None:
            (library.delete if asked.deleted else library.restore)(entry.id)
    return {"title": entry.title}


def study_game(asked: Shown, library: Library) -> Json:
    """An entry for the analysis board, at a ply of its main line.

    A game against the computer has one study, which takes in the moves played since it was made.
    """
    with library.changing():
        entry, earlier = existing(library, asked.id), None
        if entry.game is None:
            raise ValueError(_("only a game of draughts can be analysed"))
        if entry.kind == "game":
            entry, earlier = _study_of(entry, library, asked.lang)
        notes = entry.extra.get("notes", {}) | {"place": f"0/{asked.ply - 1}", "practice": None}
        if asked.flipped is not None:
            notes["flipped"] = asked.flipped
        entry = library.put(replace(entry, extra=entry.extra | {"notes": notes}))
        return {"entry": whole(entry), "earlier": earlier}


def _study_of(source: Entry, library: Library, lang: str) -> tuple[Entry, Json | None]:
    """Also its earlier content, if the user's own main line has become a variation."""
    played = played_game(content_in(source), source.extra.get("notes", {}), lang)
    name, revision, earlier = digest(source.id), revision_of(source), None
    entry = library.get(name) or Entry(id=name, kind="study", title=source.title)
    content = content_in(entry) or content_of(played)
    if entry.game and content.get("source_revision") not in (revision, source.revision):
        main_line = entry.game.moves
        catch_up(entry.game, played)
        earlier = content if main_line != entry.game.moves[: len(main_line)] else None
        content = content | {"game": entry.game.to_json(), "original": original_of(played)}
    entry = replace(entry, deleted=0, extra=entry.extra | {"writer": None})
    notes = {"side": source.extra["content"]["side"]}
    return revised(entry, content | {"source_revision": revision}, notes), earlier


def adopt(asked: Adoption, library: Library) -> Json:
    """Lists a `record` that damcore 0.1.0 kept in a `slot` of the browser, as "game/american"."""
    try:
        kind = one_of("kind", asked.slot.partition("/")[0], KINDS)
        if not (found := from_browser(kind, asked.record)):
            return {}
        name = str(asked.record.get("id")) if kind in GAMES else digest(kind, found[0])
        new = revised(Entry(id=name, kind=kind), *found, asked.lang)
    except ValueError as error:
        return {"unreadable": translated(error, asked.lang)}
    try:
        if kind in GAMES:
            existing(library, name)
    except (MissingError, LibraryError):
        return {"id": name, "trouble": True}
    with library.changing():
        old, used = library.get(name), asked.used / 1000
        if old is None:
            library.put(replace(new, changed=used if used > 1 else time.time()))
        elif old.extra.get("is_unlisted"):
            library.put(replace(old, extra=old.extra | new.extra | {"is_unlisted": False}))
    return {"id": name}
