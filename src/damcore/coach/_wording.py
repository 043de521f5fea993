"""Putting facts into words."""

from collections.abc import Sequence
from typing import TypeVar

from damcore_support.checks import quoted

from ..board import Board, Move
from ..engine.analysis import Line
from ..pieces import Color
from ._course import Episode
from ._material import Pieces
from ._phrases import NONE, NUMBERS, OR, PHRASES, THE_BETTER, WORDS
from ._results import Fact

LANGUAGES = ("en", "nl")

_Text = TypeVar("_Text")


class Wording:
    def __init__(self, lang: str) -> None:
        if not isinstance(lang, str) or lang.lower() not in LANGUAGES:
            raise ValueError(f"unknown language {quoted(lang)}: choose {' or '.join(LANGUAGES)}")
        self.lang = lang.lower()

    def pick(self, translations: Sequence[_Text]) -> _Text:
        return translations[LANGUAGES.index(self.lang)]

    def fact(
        self,
        kind: str,
        board: Board,
        side: Color,
        line: Sequence[Move] = (),
        squares: Sequence[int] = (),
        /,
        **values: object,
    ) -> Fact:
        phrase = self.pick(PHRASES[kind])
        if len(line) == 1 and ("{first}" in phrase or "{reply}" in phrase):
            phrase = phrase.replace(": {line}", "")
        text = phrase.format(
            side=self.side(side),
            other=self.side(side.opponent),
            line=" ".join(map(str, line)),
            first=line[0] if line else "",
            **values,
        )
        return Fact(kind, capitalised(text), side, board.fen(), tuple(line), tuple(squares))

    def episode_fact(self, kind: str, episode: Episode, **values: object) -> Fact:
        square = episode.crowned_on or episode.runaway
        return self.fact(
            kind,
            episode.board,
            episode.side,
            episode.line,
            [square] if square else [],
            reply=episode.line[0],
            net=self._net(episode.taken, episode.given),
            taken=self.pieces(episode.taken),
            given=self.pieces(episode.given),
            square=square,
            **values,
        )

    def side(self, side: Color) -> str:
        return self.pick(WORDS["sides"])[side]

    def pieces(self, pieces: Pieces) -> str:
        counts = (("king", pieces.kings), ("man", pieces.men))
        joint = self.pick(WORDS["joints"])[0]
        return f" {joint} ".join(self.counted(noun, count) for noun, count in counts if count)

    def better_move(self, move: Move) -> str:
        return f"{self.pick(THE_BETTER)} {move}"

    def men_on(self, squares: Sequence[int]) -> str:
        """As in "two men (26, 35)"."""
        if not squares:
            return self.pick(NONE)
        return f"{self.counted('man', len(squares))} ({', '.join(map(str, squares))})"

    def moves(self, plies: int) -> str:
        """So many plies as moves of the side that makes the first and the last of them."""
        return self.counted("move", (abs(plies) + 1) // 2)

    def score(self, line: Line) -> str:
        if line.plies_to_win is not None:
            return self.pick(WORDS["proven"])[line.score < 0]
        return self.decimal(f"{line.score:+.2f}")

    def either(self, moves: Sequence[Move]) -> str:
        *others, last = map(str, moves)
        return f"{', '.join(others)} {self.pick(OR)} {last}" if others else last

    def decimal(self, number: str) -> str:
        return number.replace(".", self.pick(".,"))

    def _net(self, taken: Pieces, given: Pieces) -> str:
        """As in "two men" or "a king for a man"."""
        men, kings = taken.men - given.men, taken.kings - given.kings
        won = self.pieces(Pieces(max(men, 0), max(kings, 0)))
        paid = self.pieces(Pieces(max(-men, 0), max(-kings, 0)))
        return f"{won} {self.pick(WORDS['joints'])[1]} {paid}" if paid else won

    def counted(self, noun: str, count: int) -> str:
        one, many = self.pick(WORDS[noun])
        numbers = self.pick(NUMBERS)
        if count == 1:
            return one
        return f"{numbers[count - 2] if 0 <= count - 2 < len(numbers) else count} {many}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
