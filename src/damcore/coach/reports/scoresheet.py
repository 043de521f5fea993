"""A reviewed game in words: what the table, the annotated PDN and the HTML report all show."""

from typing import NamedTuple

from damcore_support.catalogue import _, capitalised, language, translated

from ...pdn import Game
from ...pieces import WHITE, Color
from ...variants import VARIANTS
from .._results import Judgement, Review
from ..judging.material import start_of
from ..judging.verdicts import Verdict, describe_verdict
from ..reasons.wording import SIGNED, line_text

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
_ANSWERS = ("allows", "forced_loss_line", "forced_run", "compared")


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
    `details` has the event, round and date, and `about_scores` says how to read a score.
    """

    def __init__(self, game: Game, review: Review, lang: str = "en") -> None:
        if not isinstance(game, Game) or not isinstance(review, Review):
            raise ValueError(_("a scoresheet needs a damcore.pdn.Game and its Review"))
        if [judgement.move for judgement in review.moves] != game.moves:
            message = _("the review is of other moves than those of game {number}")
            raise ValueError(message.format(number=game.number))
        self.game, self.review = game, review
        self.lang, self._variant = language(lang), VARIANTS[game.variant]
        in_men, bare = _("Scores are in men, for White."), _("Scores are for White.")
        self.about_scores = translated(bare if self._variant.no_moves_wins else in_men, lang)
        self.details = event_of(game)
        first = self._variant.first_to_move
        self.players = [self._player_row(side) for side in (first, first.opponent)]
        self.moves = list(map(self._move_row, game.move_numbers(), review.moves))

    def _player_row(self, side: Color) -> PlayerRow:
        name, review = translated(name_of(self.game, side), self.lang), self.review
        errors = (review.count(side, verdict) for verdict in Verdict if verdict.is_error)
        return PlayerRow(side, name, percentage(review.accuracy(side)), *errors)

    def _move_row(self, number: str, judgement: Judgement) -> MoveRow:
        verdict = judgement.verdict
        is_notable = verdict.is_error or any(f.kind not in _ROUTINE for f in judgement.facts)
        return MoveRow(
            judgement,
            number,
            f"{judgement.move}{verdict.mark}",
            describe_verdict(verdict, self.lang),
            self._score(judgement),
            judgement.explanation if is_notable else "",
            self._lines(judgement) if verdict.is_error else [],
        )

    def _score(self, judgement: Judgement) -> str:
        score, results = for_white(judgement.score, judgement.side), self._variant.results
        if judgement.played.plies_to_win is not None:
            return results.white_wins if score > 0 else results.black_wins
        return translated(SIGNED.format(score=score), self.lang)

    def _lines(self, judgement: Judgement) -> list[str]:
        lines = [_("Best line: {line}", line=line_text(start_of(judgement.best.pv)))]
        answer = line_text(start_of(judgement.refutation))
        if answer and not any(fact.kind.startswith(_ANSWERS) for fact in judgement.facts):
            lines.insert(0, _("After {move}: {line}", move=judgement.move, line=answer))
        return [translated(line, self.lang) for line in lines]


def name_of(game: Game, side: Color) -> str:
    return " ".join(game.tags.get(str(side), "").split()) or capitalised(side.title)


def event_of(game: Game) -> str:
    details = (game.tags.get(tag, "").strip() for tag in ("Event", "Round", "Date"))
    return ", ".join(value for value in details if value.strip("?.-"))


def percentage(accuracy: float | None) -> str:
    return "-" if accuracy is None else f"{accuracy:.0f}%"


def for_white(value: float, side: Color) -> float:
    return value if side == WHITE else 0.0 - value
