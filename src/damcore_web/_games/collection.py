"""My games: the entries of the store, with the card matches that some of them stand for."""

import time
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

import klaverjas
from damcore.pdn import Game
from damcore_support.catalogue import ENGLISH, _
from damcore_support.checks import one_of

from .._cards.games import GAMES
from .._cards.matches import SavedMatches
from .._draughts.played import played_game
from .._draughts.study import Study, game_of
from .._messages import Json, TroubleError, converted
from .store import Entry, Store, digest, revised

KINDS = ("game", "study", *GAMES)
DAYS_TO_RESTORE = 30
_DAY = 24 * 60 * 60


def game_in(entry: Entry, lang: str = ENGLISH) -> Game:
    """Raises ValueError unless the entry is a sound game or study."""
    if entry.kind == "game":
        return played_game(entry.content, entry.notes, lang)
    return game_of(converted(entry.content, Study))


class Collection:
    def __init__(self, folder: Path) -> None:
        self.folder, self.store, self.matches = folder, Store(folder), SavedMatches(folder)
        # By id, with the state that it is of: replaying every game for each list would be slow.
        self._summaries: dict[str, tuple[object, Json]] = {}

    def get(self, name: str) -> Entry:
        """Raises TroubleError if it is missing or damaged."""
        entry = self.store.get(name) or self._unlisted_match(name)
        if entry.kind in GAMES:
            with suppress(OSError):
                played = self.matches.file(name).stat().st_mtime
                entry = replace(entry, changed=max(entry.changed, played))
        try:
            self.summary(entry)
        except ValueError:
            raise self.store.damaged(name) from None
        return entry

    def entries(self) -> tuple[list[Entry], list[Path]]:
        """The latest first, and the files that cannot be read."""
        entries, damaged, listed = [], [], set(self.store.ids())
        for name in listed | set(self.matches.ids()):
            try:
                entry = self.get(name)
            except TroubleError as trouble:
                damaged += [trouble.path] * (trouble.reason == "damaged")
                continue
            if entry.deleted and entry.deleted < time.time() - DAYS_TO_RESTORE * _DAY:
                self._purge(entry)
            elif self._is_worth_listing(entry, name in listed):
                entries.append(entry)
        return sorted(entries, key=lambda entry: -entry.changed), sorted(damaged)

    def save(self, new: Entry, base: str) -> Entry:
        """Keeps what a page has made of revision `base`; as a copy, if another came between."""
        with self.store.changing():
            try:
                old = self.store.get(new.id) and self.get(new.id)
            except TroubleError:
                return self._save_copy(new)
            if old is None:
                return self.store.put(new)
            if old.kind != new.kind:
                raise ValueError(_("this id is that of another kind of entry"))
            is_own = old.writer == new.writer
            if is_own and new.count < old.count:
                return old
            if new.content == old.content:
                return self.store.put(replace(old, notes=new.notes))
            if is_own or base == old.revision:
                return self.store.put(replace(new, title=old.title, is_copy=old.is_copy))
            if new.revision == base:
                # The page is behind, but has made nothing of its own.
                return new
            return self._save_copy(replace(new, title=old.title))

    def summary(self, entry: Entry) -> Json:
        """What the list says about it. Raises ValueError for content that makes no sense."""
        state = (
            entry.kind,
            digest(entry.content),
            entry.kind in GAMES and self._match_state(entry.id),
        )
        known, summary = self._summaries.get(entry.id, (None, {}))
        if known != state:
            summary = self._of_match(entry) if entry.kind in GAMES else _of_board(entry)
            self._summaries[entry.id] = state, summary
        return summary

    def _save_copy(self, new: Entry) -> Entry:
        return self.save(replace(new, id=digest(new.id, new.writer), is_copy=True), base="")

    def _is_worth_listing(self, entry: Entry, has_file: bool) -> bool:
        """Not an empty analysis board, nor an unlisted match in which no card was played."""
        was_asked_for = entry.title or (has_file and entry.kind != "study")
        return bool(was_asked_for or self.summary(entry)["hasBegun"])

    def _match_state(self, name: str) -> object:
        with suppress(OSError):
            status = self.matches.file(name).stat()
            return status.st_mtime_ns, status.st_size
        return None

    def _of_match(self, entry: Entry) -> Json:
        one_of("level", str(entry.content.get("level")), klaverjas.LEVELS)
        match = self.matches.load(entry.id)
        return {
            "level": entry.content["level"],
            "number": match.number,
            "totals": match.totals,
            "isOver": match.phase == "over",
            "hasBegun": match.number > 1 or bool(match.deal and match.deal.played),
        }

    def _unlisted_match(self, name: str) -> Entry:
        """One that damcore 0.1.0 saved, and that no browser has told about."""
        is_for_four = isinstance(self.matches.load(name), klaverjas.Match)
        kind = "klaverjas" if is_for_four else "klaberjass"
        return revised(Entry(id=name, kind=kind, content={"level": "full"}, changed=0))

    def _purge(self, entry: Entry) -> None:
        with suppress(TroubleError), self.store.changing():
            self.matches.file(entry.id).unlink(missing_ok=True)
            self.store.remove(entry.id)


def _of_board(entry: Entry) -> Json:
    game = game_in(entry)
    work = [game.start_fen, game.moves, game.main_line.comments, game.tags.get("Event")]
    return {
        "variant": game.variant,
        "hasBegun": any([*work, *map(entry.content.get, ("draft", "exercises"))]),
        "plies": len(game.moves),
        "tags": game.tags | {"Result": game.result},
        **{name: entry.content.get(name) for name in ("side", "level")},
    }
