"""What the outputs of a review share: their words, and how they write moves and scores."""

from dataclasses import dataclass
from functools import cached_property

from damcore import WHITE, Color, Move
from damcore.coach import Judgement, Review, Verdict, describe_verdict
from damcore.coach._material import opening_of
from damcore.coach._wording import Wording, capitalised
from damcore.pdn import Game

ERRORS = (Verdict.INACCURACY, Verdict.MISTAKE, Verdict.BLUNDER)
MARKS = dict(zip(ERRORS, ("?!", "?", "??"), strict=True))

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
_ANSWERS = ("allows", "forced_loss_line")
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
    Verdict.INACCURACY: ("Inaccuracies", "Onnauwkeurig"),
    Verdict.MISTAKE: ("Mistakes", "Fouten"),
    Verdict.BLUNDER: ("Blunders", "Blunders"),
    "turning_points": ("Turning points", "Keerpunten"),
    "no_errors": ("The engine found no errors.", "De computer vond geen fouten."),
    "all_moves": ("All moves", "Alle zetten"),
    "graph": ("Winning chances through the game", "Winstkansen tijdens de partij"),
    "scores": ("Scores are in men, for White.", "Waarderingen zijn in schijven, voor wit."),
    "unreadable": ("Not reviewed", "Niet geanalyseerd"),
}


def label(key: str, lang: str) -> str:
    return Wording(lang).pick(_LABELS[key])


@dataclass(frozen=True)
class Reviewed:
    """A game with its review, to be shown in one language."""

    game: Game
    review: Review
    lang: str

    @cached_property
    def numbers(self) -> list[str]:
        return self.game.move_numbers()

    def label(self, key: str) -> str:
        return label(key, self.lang)

    def side(self, side: Color) -> str:
        return capitalised(Wording(self.lang).side(side))

    def player(self, side: Color) -> str:
        return " ".join(self.game.tags.get(str(side), "").split()) or self.side(side)

    def details(self) -> str:
        values = (self.game.tags.get(tag, "").strip() for tag in ("Event", "Round", "Date"))
        return ", ".join(value for value in values if value.strip("?.-"))

    def accuracy(self, side: Color) -> str:
        accuracy = self.review.accuracy(side)
        return "-" if accuracy is None else f"{accuracy:.0f}%"

    def move(self, index: int) -> str:
        """As in "12... 19-23?"."""
        judgement = self.review.moves[index]
        return f"{self.numbers[index]} {judgement.move}{MARKS.get(judgement.verdict, '')}"

    def lines(self, judgement: Judgement) -> list[str]:
        """For an error: the best line, and the answer to the move unless that has been told."""
        if not judgement.verdict.is_error:
            return []
        lines = [f"{self.label('best_line')}: {_text(opening_of(judgement.best.pv))}"]
        answer = _text(opening_of(judgement.refutation))
        if answer and not any(fact.kind.startswith(_ANSWERS) for fact in judgement.facts):
            lines.insert(0, f"{self.label('after')} {judgement.move}: {answer}")
        return lines

    def verdict(self, judgement: Judgement) -> str:
        return describe_verdict(judgement.verdict, self.lang)

    def score(self, judgement: Judgement) -> str:
        """For White, so that a column of them reads as the course of the game."""
        score = for_white(judgement.score, judgement.side)
        if judgement.played.plies_to_win is not None:
            return "2-0" if score > 0 else "0-2"
        return Wording(self.lang).decimal(f"{score:+.2f}")


def for_white(value: float, side: Color) -> float:
    return value if side == WHITE else 0.0 - value


def is_notable(judgement: Judgement) -> bool:
    return judgement.verdict.is_error or any(f.kind not in _ROUTINE for f in judgement.facts)


def _text(line: list[Move]) -> str:
    return " ".join(map(str, line))
