"""The list of My games, its search and its export, and the opening tree."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Annotated

from msgspec import Meta
from starlette.responses import Response, StreamingResponse

from damcore.games import Library, LibraryError, Query, Summary
from damcore.pdn import Game, format_game

from .._cards.games import GAMES
from .._cards.matches import SavedMatches
from .._draughts.boards import Position, steps
from .._messages import Asked, Json, trouble_text
from .entries import existing, kind_of

PAGE = 50
GAMES_IN_A_TREE = 8
DAYS_TO_RESTORE = 30
_DAY = 24 * 60 * 60
_TAGS = ("White", "Black", "Event", "Date")
_FILTERS = ("colour", "event", "since", "until", "result", "variant", "position", "pattern")


class Search(Asked, kw_only=True):
    """`text` has words of a player, an event or a title."""

    text: str = ""
    colour: str | None = None
    event: str = ""
    since: str = ""
    until: str = ""
    result: str = ""
    variant: str | None = None
    position: str | None = None
    pattern: str | None = None
    either_colour: bool = False
    page: Annotated[int, Meta(ge=0, le=10**6)] = 0

    def filters(self) -> Json:
        return {name: value for name in _FILTERS if (value := getattr(self, name))}

    def query(self, **fixed: object) -> Query:
        is_player = self.colour or self.result in ("win", "loss")
        given: Json = self.filters() | {"player" if is_player else "text": self.text}
        given.update({"either_colour": self.either_colour}, **fixed)
        return Query(**given)


class Explored(Position, kw_only=True):
    search: Search
    id: str = ""  # of the study on the board


def listing(asked: Search, library: Library) -> Json:
    """A page of what was found. Without a search, the user's own come before the imported."""
    start, end, text = asked.page * PAGE, (asked.page + 1) * PAGE, asked.text.strip().casefold()
    own: list[Summary] = []
    is_search = bool(text or asked.filters())
    try:
        library.purge(time.time() - DAYS_TO_RESTORE * _DAY)
        query = asked.query() if is_search else Query(kinds=["imported"])
        if not is_search:
            own = library.recent(limit=end + 1)
        elif not asked.filters():
            own = [e for e in library.recent(GAMES) if text in f"{e.title} {e.kind}".casefold()]
        shown = own[start:end]
        found = library.find(query, max(start - len(own), 0), PAGE - len(shown))
    except ValueError as error:
        return {"problem": trouble_text(error, asked.lang)}
    # An imported game that the user has changed is among the own.
    shown += [each for each in found if is_search or not each.changed]
    damaged = [LibraryError("damaged", path) for path in library.damaged_files()]
    return {
        "entries": list(rows_of(shown, library)),
        "deleted": [] if is_search else list(rows_of(library.recent(deleted=True), library)),
        "count": found.count if is_search else len(library),
        "has_more": len(own) + found.count > end,
        "damaged": [trouble_text(error, asked.lang) for error in damaged],
        "folder": str(library.folder),
        "days": DAYS_TO_RESTORE,
    }


def export(asked: Search, library: Library) -> Response:
    games = filter(_has_content, library.find(asked.query()).games())
    texts = (format_game(game).encode(errors="replace") for game in games)
    # In parts of many games, since each part costs a change of threads.
    parts = iter(lambda: b"".join(islice(texts, PAGE)), b"")
    return StreamingResponse(parts, media_type="application/octet-stream")


def tree(asked: Explored, library: Library) -> Json:
    """The moves that were played here, and the latest games but the one on the board."""
    board = asked.board()
    try:
        fixed = {"position": board, "pattern": None, "variant": None, "either_colour": False}
        query = asked.search.query(**fixed)
        found, games = library.tree(board, query), list(library.find(query, 0, GAMES_IN_A_TREE))
    except ValueError as error:
        return {"problem": trouble_text(error, asked.lang)}
    games = [each for each in games if each.id != asked.id]
    moves = [each._asdict() | {"move": steps(board, [each.move])[0]} for each in found.moves]
    return {"count": found.games, "moves": moves, "games": list(rows_of(games, library))}


def rows_of(summaries: Iterable[Summary], library: Library) -> Iterator[Json]:
    """Not an empty analysis board, nor a match of version 0.1.0 in which no card was played."""
    for each in summaries:
        content = each.extra.get("content", {})
        row = {
            **{name: getattr(each, name) for name in ("id", "title", "changed", "deleted", "ply")},
            **{name: content.get(name) for name in ("side", "level")},
            "kind": kind_of(each.kind),
            "is_imported": each.kind == "imported",
            "is_copy": each.extra.get("is_copy", False),
        }
        if each.kind not in GAMES:
            tags = {name: each.tags.get(name) for name in _TAGS} | {"Result": each.result}
            if not _is_blank(each, library):
                yield row | {"variant": each.variant, "plies": each.plies, "tags": tags}
            continue
        with suppress(LibraryError):
            match = SavedMatches(library).match_in(each)
            has_begun = match.number > 1 or (match.deal and match.deal.played)
            if has_begun or each.title or each.deleted or not each.extra.get("is_unlisted"):
                is_over = match.phase == "over"
                yield row | {"number": match.number, "totals": match.totals, "isOver": is_over}


def _is_blank(summary: Summary, library: Library) -> bool:
    content, tags = summary.extra.get("content", {}), summary.tags
    work = [summary.title, summary.plies, content.get("draft"), content.get("exercises")]
    if summary.kind != "study" or any([*work, tags.get("FEN"), tags.get("Event")]):
        return False
    game = existing(library, summary.id).game
    return not (game and _has_content(game))


def _has_content(game: Game) -> bool:
    named = any(map(game.tags.get, ("Event", "White", "Black")))
    return bool(named or game.moves or game.start_fen or game.main_line.comments)
