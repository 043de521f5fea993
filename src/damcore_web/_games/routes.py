"""The requests about My games."""

import time
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from damcore.pdn import format_game
from damcore_support.catalogue import _, translated
from damcore_support.checks import one_of

from .._cards.games import GAMES
from .._draughts.played import catch_up
from .._draughts.study import content_of, drawing_of, for_export, original_of
from .._messages import Asked, Json, TroubleError
from .collection import DAYS_TO_RESTORE, KINDS, Collection, game_in
from .migration import from_browser
from .store import Entry, digest, revised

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
    flipped: bool = False


class Adoption(Asked, kw_only=True):
    slot: str
    record: Json
    used: _Count = 0  # in milliseconds


def listing(_asked: Asked, games: Collection) -> Json:
    entries, damaged = games.entries()
    shown = ("id", "kind", "title", "changed", "deleted", "is_copy")
    return {
        "entries": [games.summary(e) | {name: getattr(e, name) for name in shown} for e in entries],
        "damaged": list(map(str, damaged)),
        "folder": str(games.folder),
        "days": DAYS_TO_RESTORE,
    }


def open_entry(asked: Wanted, games: Collection) -> Json:
    """The entry with this `id`, or else the latest of its `kind` and `variant`, if there is one."""
    kind, trouble = one_of("kind", asked.kind, KINDS), None
    if asked.id:
        try:
            entry = games.get(asked.id)
            if entry.kind == kind and not entry.deleted:
                return {"entry": _whole(entry)}
        except TroubleError as error:
            trouble = error.described()
    for entry in games.entries()[0]:
        is_wanted = entry.kind == kind and asked.variant in (
            "",
            games.summary(entry).get("variant"),
        )
        if is_wanted and not entry.deleted:
            return {"entry": _whole(entry), "trouble": trouble}
    return {"entry": None, "trouble": trouble}


def save(asked: Change, games: Collection) -> Json:
    """The answer has another id if the entry had to become a copy."""
    asked.kind = one_of("kind", asked.kind, KINDS)
    given = ("id", "kind", "content", "notes", "writer", "count")
    entry = revised(Entry(**{name: getattr(asked, name) for name in given}), asked.entry_version)
    games.summary(entry)
    saved = games.save(entry, asked.base)
    return {"id": saved.id, "revision": saved.revision}


def label(asked: Label, games: Collection) -> Json:
    """Sets the `title`, or whether the entry is `deleted`."""
    with games.store.changing():
        entry = games.get(asked.id)
        if asked.title is not None:
            title = " ".join(asked.title.split())
            if len(title) > MAX_TITLE:
                raise ValueError(_("a title may have at most {most} characters", most=MAX_TITLE))
            entry = replace(entry, title=title, is_copy=entry.is_copy and not title)
        if asked.deleted is not None:
            entry = replace(entry, deleted=time.time() if asked.deleted else 0)
        games.store.put(entry)
    return {"title": entry.title}


def study_game(asked: Shown, games: Collection) -> Json:
    """The one study of a game against the computer, with the moves played since it was made."""
    with games.store.changing():
        source = games.get(asked.id)
        if source.kind != "game":
            raise ValueError(_("only a game of draughts can be analysed"))
        played = game_in(source, asked.lang)
        entry = Entry(id=digest(source.id), kind="study", content={}, title=source.title)
        if games.store.get(entry.id):
            entry = games.get(entry.id)
        content, earlier = entry.content or content_of(played), None
        if entry.content and content.get("source_revision") != source.revision:
            study = game_in(entry)
            main_line = study.moves
            catch_up(study, played)
            # The page offers to undo it if the user's own main line has become a variation.
            earlier = content if main_line != study.moves[: len(main_line)] else None
            content = content | {"game": study.to_json(), "original": original_of(played)}
        shown = {"flipped": asked.flipped, "place": f"0/{asked.ply - 1}"}
        entry = replace(
            entry,
            content=content | {"source_revision": source.revision},
            notes=shown | {"side": source.content["side"]},
            changed=time.time(),
            deleted=0,
            writer="",
        )
        return {"entry": _whole(games.store.put(revised(entry))), "earlier": earlier}


def export_all(asked: Asked, games: Collection) -> Json:
    """Every game and study as PDN, the oldest first."""
    entries = [e for e in reversed(games.entries()[0]) if e.kind not in GAMES and not e.deleted]
    return {
        "pdn": "".join(format_game(for_export(game_in(e, asked.lang), e.title)) for e in entries)
    }


def adopt(asked: Adoption, games: Collection) -> Json:
    """Lists a `record` that damcore 0.1.0 kept in a `slot` of the browser, as "game/american"."""
    try:
        kind = one_of("kind", asked.slot.partition("/")[0], KINDS)
        if not (found := from_browser(kind, asked.record)):
            return {}
        name = str(asked.record.get("id")) if kind in GAMES else digest(kind, found[0])
        entry = revised(Entry(id=name, kind=kind, content=found[0], notes=found[1]))
        games.summary(entry)
    except TroubleError as error:
        return {"id": name, "trouble": error.described()}
    except ValueError as error:
        return {"unreadable": translated(error, asked.lang)}
    with games.store.changing():
        if name not in games.store.ids():
            used = asked.used / 1000
            games.store.put(replace(entry, changed=used if used > 1 else entry.changed))
    return {"id": name}


def _whole(entry: Entry) -> Json:
    shown = ("id", "kind", "title", "content", "notes", "revision")
    drawing = drawing_of(entry.content["game"]) if entry.kind == "study" else None
    return {name: getattr(entry, name) for name in shown} | {"drawing": drawing}
