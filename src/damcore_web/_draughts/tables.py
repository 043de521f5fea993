"""Building the endgame tables of five and six pieces. A build outlasts the page that asked."""

import threading
from typing import Literal

from damcore import VARIANTS, tables
from damcore_support.catalogue import _, translated

from .._messages import Asked, Json
from .._thinking import Thinker


class OfGame(Asked, kw_only=True):
    variant: str

    def __post_init__(self) -> None:
        if not (self.variant in VARIANTS and VARIANTS[self.variant].has_tables):
            raise ValueError(_("there are endgame tables for dammen and checkers only"))


class Wanted(OfGame, kw_only=True):
    pieces: Literal[5, 6]


class Builder:
    """One build at a time. Each goes on with the tables that are missing."""

    def __init__(self, thinker: Thinker) -> None:
        self._thinker, self._lock, self.stop = thinker, threading.Lock(), threading.Event()
        self.state: Json = {"status": "none"}

    def start(self, variant: str, pieces: int) -> None:
        """Does nothing while a build is running."""
        with self._lock:
            if self.state["status"] != "running":
                self.stop = threading.Event()
                self._thinker.start(lambda: self._run(variant, pieces), self.stop)
                self.state = {"status": "running", "variant": variant, "pieces": pieces, "share": 0}

    def _run(self, variant: str, pieces: int) -> None:
        work: tables.Build

        def advance(positions: int, _name: str) -> None:
            self.state["share"] = min(self.state["share"] + positions / work.positions, 1)

        ending: Json = {"status": "failed"}
        try:
            with self._lock:  # until `start` has set the state
                work = tables.Build(pieces, variant=variant)
            is_built = work.run(on_progress=advance, stop=self.stop)
            ending["status"] = "built" if is_built else "stopped"
        except (OSError, MemoryError, ValueError) as error:
            ending["error"] = error
        finally:
            self._thinker.forget_engines()
            self.state |= ending


def progress(asked: Asked, builder: Builder) -> Json:
    """Of the latest build, if there has been one."""
    error = builder.state.get("error")
    return builder.state | {"error": error and translated(error, asked.lang)}


def offers(asked: OfGame) -> Json:
    """What each number of pieces still takes; nothing once its tables are there."""
    complete, found = tables.complete_pieces(asked.variant), []
    for pieces in range(tables.SHIPPED_PIECES + 1, tables.MAX_PIECES + 1):
        needs = pieces > complete and tables.Build(pieces, variant=asked.variant).needs()
        found.append({"pieces": pieces, "needs": needs and translated(needs, asked.lang)})
    return {"offers": found, "folder": str(tables.folder())}


def build(asked: Wanted, builder: Builder) -> Json:
    builder.start(asked.variant, asked.pieces)
    return progress(asked, builder)


def stop(asked: Asked, builder: Builder) -> Json:
    builder.stop.set()
    return progress(asked, builder)
