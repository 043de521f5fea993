"""Several games of one player at a glance: where the errors are made, and which come back."""

from collections import defaultdict
from typing import NamedTuple

from damcore_support.catalogue import _, language, ngettext, translated

from ...board import Board
from ...pdn import Game
from ...pieces import Color
from .._results import Judgement, Review
from ..judging.verdicts import Verdict, accuracy
from ..reasons.facts import TOPICS
from ..reasons.wording import number
from .scoresheet import Scoresheet, percentage

PHASES = {"opening": _("Opening"), "middlegame": _("Middlegame"), "endgame": _("Endgame")}
_NONE = _("No reason found")
# Shares of the pieces with which a game starts: in dammen, 32 or more, and 12 or fewer.
OPENING_SHARE, ENDGAME_SHARE = 0.8, 0.3


class PhaseRow(NamedTuple):
    phase: str
    name: str
    accuracy: float | None
    moves: int  # in which there was a choice
    errors: int

    @property
    def percentage(self) -> str:
        return percentage(self.accuracy)


class Place(NamedTuple):
    game: int
    ply: int  # the moves played before it
    name: str  # as in "Game 3, 21... 19-23?"
    link: str


class KindOfError(NamedTuple):
    topic: str | None  # None for the errors without a reason
    name: str
    places: list[Place]


class Season:
    """Add each game with the side that the player had. `lang` is that of the reviews' coach."""

    def __init__(self, player: str, lang: str = "en") -> None:
        self.player, self.games, self.lang = player, 0, language(lang)
        self._choices: dict[str, list[tuple[float, bool]]] = {phase: [] for phase in PHASES}
        self._places: defaultdict[str | None, list[Place]] = defaultdict(list)

    @property
    def heading(self) -> str:
        games = ngettext("one game", "{count} games", self.games, count=number(self.games))
        return f"{self.player}: {translated(games, self.lang)}"

    def add(
        self, game: Game, review: Review, side: Color, *, source: str = "", link: str = ""
    ) -> None:
        """`source` is the game's file, and `link` is put before the number of a ply, from 1."""
        rows = Scoresheet(game, review, self.lang).moves
        title = translated(_("Game {number}", number=game.number), self.lang)
        self.games += 1
        for ply, row in enumerate(rows):
            judgement = row.judgement
            if judgement.side != side or judgement.verdict == Verdict.FORCED:
                continue
            is_error = judgement.verdict.is_error
            self._choices[_phase(judgement, game.variant)].append((judgement.loss, is_error))
            if is_error:
                name = f"{source} {title}, {row.number} {row.move}"
                topic = next((fact.topic for fact in judgement.reasons), None)
                self._places[topic].append(
                    Place(game.number, ply, name.strip(), f"{link}{ply + 1}")
                )

    def phases(self) -> list[PhaseRow]:
        return [
            PhaseRow(
                phase,
                translated(PHASES[phase], self.lang),
                accuracy([loss for loss, _ in choices]),
                len(choices),
                sum(is_error for _, is_error in choices),
            )
            for phase, choices in self._choices.items()
        ]

    def kinds_of_error(self) -> list[KindOfError]:
        """By its main reason each error is of one kind. The most frequent come first."""
        kinds = (
            KindOfError(topic, translated(TOPICS[topic][0] if topic else _NONE, self.lang), places)
            for topic, places in self._places.items()
        )
        return sorted(kinds, key=lambda kind: (kind.topic is None, -len(kind.places)))


def _phase(judgement: Judgement, variant: str) -> str:
    pieces = Board(judgement.fen, variant).piece_map().values()
    share = len(pieces) / len(Board(variant=variant).piece_map())
    if share >= OPENING_SHARE:
        return "opening"
    is_race_over = share <= 2 * ENDGAME_SHARE and any(piece.king for piece in pieces)
    return "endgame" if share <= ENDGAME_SHARE or is_race_over else "middlegame"
