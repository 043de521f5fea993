"""My games: the entries of the shelf, with the card matches that some of them stand for."""

import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import klaverjas

from .._cards.games import GAMES
from .._cards.matches import SavedMatches
from .._draughts.played import study_of_game
from .._draughts.study import Study
from .._messages import Fields, Json, TroubleError
from .store import Entry, Shelf

KINDS = ("game", "study", *GAMES)
DAYS_TO_RESTORE = 30
_DAY = 24 * 60 * 60


def study_in(entry: Entry, lang: str = "en") -> Study:
    """Raises ValueError unless the entry is a sound game or study."""
    if entry.kind == "game":
        return study_of_game(entry.content, entry.notes, lang)
    return Study.read(Fields(entry.content))


class Collection:
    def __init__(self, folder: Path) -> None:
        self.folder, self.shelf, self.matches = folder, Shelf(folder), SavedMatches(folder)
        # By id, with the state that it is of: replaying every game for each list would be slow.
        self._summaries: dict[str, tuple[object, Json]] = {}

    def get(self, name: str) -> Entry:
        """Raises TroubleError if it is missing or damaged."""
        entry = self.shelf.get(name) or self._unlisted_match(name)
        if entry.kind in GAMES:
            with suppress(OSError):
                played = self.matches.file(name).stat().st_mtime
                entry = replace(entry, changed=max(entry.changed, played))
        try:
            self.summary(entry)
        except ValueError:
            raise TroubleError("damaged", self.shelf.file(name)) from None
        return entry

    def entries(self) -> tuple[list[Entry], list[Path]]:
        """The latest first, and the files that cannot be read."""
        entries, damaged, listed = [], [], set(self.shelf.ids())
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

    def summary(self, entry: Entry) -> Json:
        """What the list says about it. Raises ValueError for content that makes no sense."""
        state = entry.kind, entry.revision, entry.kind in GAMES and self._match_state(entry.id)
        known, summary = self._summaries.get(entry.id, (None, {}))
        if known != state:
            summary = self._of_match(entry) if entry.kind in GAMES else _of_board(entry)
            self._summaries[entry.id] = state, summary
        return summary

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
        Fields(entry.content).one_of("level", klaverjas.LEVELS)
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
        return Entry(id=name, kind=kind, content={"level": "full"}, changed=0)

    def _purge(self, entry: Entry) -> None:
        with suppress(TroubleError), self.shelf.changing():
            self.matches.file(entry.id).unlink(missing_ok=True)
            self.shelf.remove(entry.id)


def _of_board(entry: Entry) -> Json:
    study = study_in(entry)
    game = study.game()
    return {
        "variant": study.variant,
        "hasBegun": any(
            [
                study.fen,
                study.root.children,
                study.root.comments,
                study.tags.get("Event"),
                *map(entry.content.get, ("draft", "exercises")),
            ]
        ),
        "plies": len(game.moves),
        "tags": study.tags | {"Result": game.result},
        **{name: entry.content.get(name) for name in ("side", "level")},
    }
