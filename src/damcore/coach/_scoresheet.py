"""A reviewed game in words: what the table, the annotated PDN and the HTML report all show."""

from collections.abc import Mapping
from typing import NamedTuple

from ..board import Move
from ..pdn import Game
from ..pieces import WHITE, Color
from ..variants import VARIANTS
from ._chances import Verdict
from ._material import opening_of
from ._results import Judgement, Review
from ._rules_wording import describe_verdict
from ._wording import Wording, capitalised

MARKS = {Verdict.INACCURACY: "?!", Verdict.MISTAKE: "?", Verdict.BLUNDER: "??"}

# Facts that a player sees at a glance, or that only say that there is nothing to say.
_ROUTINE = {
    "chosen_capture",
    "crowns",
    "exchange",
    "forced_capture",
    "only_move",
    "plain_best",
    "playable",
    "quiet_best",
}
_ANSWERS = ("allows", "forced_loss_line", "compared")
_LABELS = {
    "title": ("Game review", "Partijanalyse"),
    "game": ("Game", "Partij"),
    "result": ("Result", "Uitslag"),
    "move": ("Move", "Zet"),
    "verdict": ("Verdict", "Oordeel"),
    "score": ("Score", "Waardering"),
    "explanation": ("Explanation", "Uitleg"),
    "played": ("Played", "Gespeeld"),
    "better": ("Better", "Beter"),
    "best_line": ("Best line", "Beste variant"),
    "after": ("After", "Na"),
    "accuracy": ("Accuracy", "Nauwkeurigheid"),
    "inaccuracies": ("Inaccuracies", "Onnauwkeurig"),
    "mistakes": ("Mistakes", "Fouten"),
    "blunders": ("Blunders", "Blunders"),
    "turning_points": ("Turning points", "Keerpunten"),
    "no_errors": ("The engine found no errors.", "De computer vond geen fouten."),
    "all_moves": ("All moves", "Alle zetten"),
    "graph": ("Winning chances through the game", "Winstkansen tijdens de partij"),
    "scores": ("Scores are in men, for White.", "Waarderingen zijn in schijven, voor wit."),
    "scores_not_in_men": ("Scores are for White.", "Waarderingen zijn voor wit."),
    "unreadable": ("Not reviewed", "Niet geanalyseerd"),
    "phase": ("Phase", "Fase"),
    "opening": ("Opening", "Opening"),
    "middlegame": ("Middlegame", "Middenspel"),
    "endgame": ("Endgame", "Eindspel"),
    "choices": ("Moves with a choice", "Zetten met keuze"),
    "errors": ("Errors", "Alle fouten"),
    "kinds_of_error": ("The kinds of error", "De soorten fouten"),
    "no_reason": ("No reason found", "Geen reden gevonden"),
    "exercises": ("Exercises", "Opgaven"),
    "solutions": ("Solutions", "Oplossingen"),
}


class MoveRow(NamedTuple):
    judgement: Judgement
    number: str  # "12." or "12..."
    move: str  # with its mark, as in "19-23?"
    verdict: str
    score: str  # for White, so that a column of them reads as the course of the game
    explanation: str  # empty if there is nothing notable to say
    lines: list[str]  # for an error: the answer to it, unless that has been told, and the best line


class PlayerRow(NamedTuple):
    side: Color
    name: str
    accuracy: str
    inaccuracies: int
    mistakes: int
    blunders: int


class Scoresheet:
    """A game and its review as text, ready to be laid out. `lang` is that of the review's coach.

    `players` are in the order in which the result names them, and `moves` follow the main line.
    `details` has the event, round and date, and `labels` the heading for each field of a row.
    """

    def __init__(self, game: Game, review: Review, lang: str = "en") -> None:
        if not isinstance(game, Game) or not isinstance(review, Review):
            raise ValueError("a scoresheet needs a damcore.pdn.Game and its Review")
        if [judgement.move for judgement in review.moves] != game.moves:
            raise ValueError(f"the review is of other moves than those of game {game.number}")
        self.game, self.review = game, review
        self._words, self._variant = Wording(lang), VARIANTS[game.variant]
        self.labels = labels_in(self._words)
        if self._variant.no_moves_wins:
            self.labels = {**self.labels, "scores": self.labels["scores_not_in_men"]}
        self.details = event_of(game)
        first = self._variant.first_to_move
        self.players = [self._player_row(side) for side in (first, first.opponent)]
        self.moves = list(map(self._move_row, game.move_numbers(), review.moves))

    def _player_row(self, side: Color) -> PlayerRow:
        accuracy = self.review.accuracy(side)
        return PlayerRow(
            side,
            name_of(self.game, side, self._words),
            "-" if accuracy is None else f"{accuracy:.0f}%",
            *(self.review.count(side, error) for error in MARKS),
        )

    def _move_row(self, number: str, judgement: Judgement) -> MoveRow:
        verdict = judgement.verdict
        is_notable = verdict.is_error or any(f.kind not in _ROUTINE for f in judgement.facts)
        return MoveRow(
            judgement,
            number,
            f"{judgement.move}{MARKS.get(verdict, '')}",
            describe_verdict(verdict, self._words.lang),
            self._score(judgement),
            judgement.explanation if is_notable else "",
            self._lines(judgement) if verdict.is_error else [],
        )

    def _score(self, judgement: Judgement) -> str:
        score, results = for_white(judgement.score, judgement.side), self._variant.results
        if judgement.played.plies_to_win is not None:
            return results.white_wins if score > 0 else results.black_wins
        return self._words.decimal(f"{score:+.2f}")

    def _lines(self, judgement: Judgement) -> list[str]:
        lines = [f"{self.labels['best_line']}: {_text(opening_of(judgement.best.pv))}"]
        answer = _text(opening_of(judgement.refutation))
        if answer and not any(fact.kind.startswith(_ANSWERS) for fact in judgement.facts):
            lines.insert(0, f"{self.labels['after']} {judgement.move}: {answer}")
        return lines


def name_of(game: Game, side: Color, words: Wording) -> str:
    return " ".join(game.tags.get(str(side), "").split()) or capitalised(words.side(side))


def event_of(game: Game) -> str:
    details = (game.tags.get(tag, "").strip() for tag in ("Event", "Round", "Date"))
    return ", ".join(value for value in details if value.strip("?.-"))


def labels_in(words: Wording) -> Mapping[str, str]:
    return {key: words.pick(translations) for key, translations in _LABELS.items()}


def for_white(value: float, side: Color) -> float:
    return value if side == WHITE else 0.0 - value


def _text(line: list[Move]) -> str:
    return " ".join(map(str, line))
