"""The requests about My games."""

import functools
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from damcore.pdn import format_game

from .._cards.games import GAMES
from .._draughts.played import catch_up
from .._messages import MAX_STUDY_BYTES, Fields, Json, TroubleError, answer, read_fields
from .collection import DAYS_TO_RESTORE, KINDS, Collection, study_in
from .migration import entry_of
from .store import Entry, digest

MAX_TITLE = 100
_MAX_COUNT = 2**53


def _endpoint(
    work: Callable[[Collection, Fields], Json],
) -> Callable[[Request], Awaitable[Response]]:
    @functools.wraps(work)
    async def endpoint(request: Request) -> Response:
        fields = await read_fields(request, MAX_STUDY_BYTES)
        return answer(await run_in_threadpool(work, request.app.state.collection, fields))

    return endpoint


@_endpoint
def listing(games: Collection, _: Fields) -> Json:
    entries, damaged = games.entries()
    shown = ("id", "kind", "title", "changed", "deleted", "is_copy")
    return {
        "entries": [games.summary(e) | {name: getattr(e, name) for name in shown} for e in entries],
        "damaged": list(map(str, damaged)),
        "folder": str(games.folder),
        "days": DAYS_TO_RESTORE,
    }


@_endpoint
def open_entry(games: Collection, fields: Fields) -> Json:
    """The entry with this `id`, or else the latest of its `kind` and `variant`, if there is one."""
    kind, trouble = fields.one_of("kind", KINDS), None
    if "id" in fields:
        try:
            entry = games.get(fields.text("id"))
            if entry.kind == kind and not entry.deleted:
                return {"entry": _whole(entry)}
        except TroubleError as error:
            trouble = error.described()
    variant = fields.text("variant", "")
    for entry in games.entries()[0]:
        is_wanted = entry.kind == kind and variant in ("", entry.content.get("variant"))
        if is_wanted and not entry.deleted:
            return {"entry": _whole(entry), "trouble": trouble}
    return {"entry": None, "trouble": trouble}


@_endpoint
def save(games: Collection, fields: Fields) -> Json:
    """The answer has another id if the entry had to become a copy."""
    entry = Entry(
        id=fields.text("id"),
        kind=fields.one_of("kind", KINDS),
        content=fields.part("content").record,
        notes=fields.part("notes").record,
        writer=fields.text("writer"),
        count=fields.number("count", 0, _MAX_COUNT),
    )
    games.summary(entry)
    saved = games.shelf.save(entry, fields.text("base", ""))
    return {"id": saved.id, "revision": saved.revision}


@_endpoint
def label(games: Collection, fields: Fields) -> Json:
    """Sets the `title`, or whether the entry is `deleted`."""
    with games.shelf.changing():
        entry = games.get(fields.text("id"))
        if "title" in fields:
            title = " ".join(fields.text("title").split())
            if len(title) > MAX_TITLE:
                raise ValueError(f"a title may have at most {MAX_TITLE} characters")
            entry = replace(entry, title=title, is_copy=entry.is_copy and not title)
        if "deleted" in fields:
            entry = replace(entry, deleted=time.time() if fields.flag("deleted") else 0)
        games.shelf.put(entry)
    return {"title": entry.title}


@_endpoint
def study_game(games: Collection, fields: Fields) -> Json:
    """The one study of a game against the computer, with the moves played since it was made."""
    with games.shelf.changing():
        game = games.get(fields.text("id"))
        if game.kind != "game":
            raise ValueError("only a game of draughts can be analysed")
        played = study_in(game, fields.lang)
        entry = Entry(id=digest(game.id), kind="study", content=played.content(), title=game.title)
        with suppress(TroubleError):
            entry = games.get(entry.id)
        study = study_in(entry)
        if entry.content.get("game") != game.revision:
            catch_up(study, played)
        line = study.root.line()
        shown = line[min(fields.number("ply", 0, _MAX_COUNT, 0), len(line) - 1)]
        entry = replace(
            entry,
            content=entry.content | study.content() | {"game": game.revision},
            notes={"flipped": fields.flag("flipped"), "place": study.root.place_of(shown)},
            changed=time.time(),
            deleted=0,
            writer="",
        )
        games.shelf.get(entry.id)  # A damaged file is not overwritten.
        return {"entry": _whole(games.shelf.put(entry))}


@_endpoint
def export_all(games: Collection, fields: Fields) -> Json:
    """Every game and study as PDN, the oldest first."""
    texts = []
    for entry in reversed(games.entries()[0]):
        if entry.kind not in GAMES and not entry.deleted:
            texts.append(format_game(study_in(entry, fields.lang).game(entry.title)))
    return {"pdn": "".join(texts)}


@_endpoint
def adopt(games: Collection, fields: Fields) -> Json:
    """Lists a `record` that damcore 0.1.0 kept in a `slot` of the browser."""
    slot = fields.text("slot")
    try:
        entry = entry_of(slot, fields.part("record"))
        if entry is None:
            return {}
        Fields({"kind": entry.kind}).one_of("kind", KINDS)
        games.summary(entry)
    except TroubleError as error:
        return {"id": entry and entry.id, "trouble": error.described()}
    except ValueError as error:
        return {"unreadable": str(error)}
    used = fields.number("used", 0, _MAX_COUNT, 0) / 1000
    with games.shelf.changing():
        if entry.id not in games.shelf.ids():
            games.shelf.put(replace(entry, changed=used if used > 1 else entry.changed))
    return {"id": entry.id}


def _whole(entry: Entry) -> Json:
    whole = {name: getattr(entry, name) for name in ("id", "kind", "title", "content", "notes")}
    steps = study_in(entry).steps if entry.kind == "study" else None
    return whole | {"revision": entry.revision, "steps": steps}
