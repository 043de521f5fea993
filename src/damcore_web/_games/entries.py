"""The library's entries as the page has them.

`content` is the user's work, which is never overwritten unseen. `notes` are what costs nothing to
lose, such as the move that is being looked at.
"""

import hashlib
import json
import time
from dataclasses import replace

import klaverjas
from damcore.games import Entry, Library, LibraryError
from damcore_support.catalogue import ENGLISH, _
from damcore_support.checks import one_of

from .._cards.games import GAMES
from .._draughts.played import as_played, played_game
from .._draughts.study import Study, drawing_of, game_of, original_of, require_small
from .._messages import Json, MissingError, converted

KINDS = ("game", "study", *GAMES)


def digest(*values: object) -> str:
    """An id that is the same for the same values, so that a repeated request adds nothing."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]


def kind_of(kind: str) -> str:
    """An imported game opens as a study."""
    return "study" if kind == "imported" else kind


def content_in(entry: Entry) -> Json:
    content: Json = entry.extra.get("content", {})
    if entry.game is None:
        return content
    if entry.kind == "game":
        return content | {"game": as_played(entry.game)}
    return {"original": original_of(entry.game)} | content | {"game": entry.game.to_json()}


def revision_of(entry: Entry) -> str:
    return digest(content_in(entry))


def revised(entry: Entry, content: Json, notes: Json, lang: str = ENGLISH) -> Entry:
    """Raises ValueError for content that makes no sense."""
    game = None
    if entry.kind in GAMES:
        one_of("level", str(content.get("level")), klaverjas.LEVELS)
    elif entry.kind == "game":
        game = played_game(content, notes, lang)
    else:
        game = game_of(converted(content, Study))
    rest = {name: value for name, value in content.items() if name != "game" and value is not None}
    extra = entry.extra | {"content": rest, "notes": notes}
    entry = replace(entry, game=game, extra=extra, changed=time.time())
    return replace(entry, revision=revision_of(entry))


def whole(entry: Entry) -> Json:
    kind, content = kind_of(entry.kind), content_in(entry)
    if kind == "study":
        require_small(content["game"])
    return {
        "id": entry.id,
        "kind": kind,
        "title": entry.title,
        "content": content,
        "notes": entry.extra.get("notes", {}),
        "revision": digest(content),
        "drawing": drawing_of(content["game"]) if kind == "study" else None,
    }


def existing(library: Library, name: str) -> Entry:
    if entry := library.get(name):
        return entry
    raise MissingError(library.folder)


def saved(library: Library, new: Entry, base: str) -> Entry:
    """Keeps what a page has made of revision `base`; as a copy, if another came between.

    `new.extra` names the page as `writer`, with the `count` of its changes.
    """
    with library.changing():
        try:
            old = library.get(new.id)
        except LibraryError:
            return _saved_copy(library, new)
        if old is None:
            # The number of an imported game means nothing in another library.
            return library.put(new) if len(new.id) == len(digest()) else _saved_copy(library, new)
        if kind_of(old.kind) != new.kind:
            raise ValueError(_("this id is that of another kind of entry"))
        revision = revision_of(old)
        is_own = old.extra.get("writer") == new.extra["writer"] and old.revision == revision
        if is_own and new.extra["count"] < old.extra["count"]:
            return old
        if new.revision == revision:
            extra = old.extra | {"notes": new.extra["notes"]}
            return library.put(replace(old, game=new.game, extra=extra))
        if is_own or base in (revision, old.revision or None):
            extra = old.extra | new.extra
            return library.put(replace(new, kind=old.kind, title=old.title, extra=extra))
        if new.revision == base:
            # The page is behind, but has made nothing of its own.
            return new
        return _saved_copy(library, replace(new, title=old.title))


def _saved_copy(library: Library, new: Entry) -> Entry:
    name, extra = digest(new.id, new.extra["writer"]), new.extra | {"is_copy": True}
    return saved(library, replace(new, id=name, extra=extra), base="")
