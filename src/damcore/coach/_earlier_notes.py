"""Taking the coach's own notes out of a game that is reviewed again, and nobody else's."""

import re
import string
from dataclasses import replace
from functools import cache

from ..pdn import Game, Node, Variation
from ..pieces import Color
from ._chances import Verdict
from ._material import opening_of
from ._phrases import PHRASES, RETIRED_PHRASES
from ._rules_wording import OUTCOME_PHRASES, describe_verdict
from ._scoresheet import MARKS
from ._wording import LANGUAGES

ANNOTATOR = "damcore"
ACCURACY_TAGS = {side: f"{side}Accuracy" for side in Color}
# For a move that already has someone's mark.
NAGS = {Verdict.INACCURACY: 6, Verdict.MISTAKE: 2, Verdict.BLUNDER: 4}
# In the coach's comment: the game had the same mark, or a variation with the same move, before.
HAD_MARK, HAD_LINE = "[%had mark]", "[%had line]"

_VERDICTS = {
    describe_verdict(verdict, lang).capitalize(): verdict for verdict in MARKS for lang in LANGUAGES
}
_START = re.compile(
    r"\[%eval -?[0-9]+\.[0-9]{2}\](?P<had>(?: \[%had \w+\])*)"
    rf"(?: (?P<verdict>{'|'.join(_VERDICTS)})\.)?"
)
_MOVE = r"[0-9]+(?:[-x][0-9]+)+"
_FIELDS = {
    **dict.fromkeys(("move", "first", "reply", "that", "capture", "natural"), _MOVE),
    **dict.fromkeys(("line", "better", "lead_in"), rf"{_MOVE}(?: {_MOVE})*"),
    **dict.fromkeys(("side", "other"), "(?:white|black|wit|zwart)"),
}
_ANY_FIELD = r"(?:[^.]|\.(?=[0-9])){0,250}?"


def without_notes(game: Game) -> Game:
    """The game as it was before the coach annotated it, but for the Annotator tag."""
    tags = {name: text for name, text in game.tags.items() if name not in ACCURACY_TAGS.values()}
    if tags == game.tags and tags.get("Annotator") != ANNOTATOR:
        return game
    nodes = list(map(_without_note, game.main_line.nodes))
    return replace(game, tags=tags, main_line=replace(game.main_line, nodes=nodes))


def _without_note(node: Node) -> Node:
    """The coach's comment is the last of its shape. What a reader has added to it stays."""
    for index in reversed(range(len(node.comments))):
        text = " ".join(node.comments[index].split())
        if not (start := _START.match(text)):
            continue
        end = start.end()
        while sentence := _sentences().match(text, end):
            end = sentence.end()
        verdict = _VERDICTS.get(start["verdict"])
        if verdict and end == start.end():
            continue  # another program's: the coach explains every error
        words = len(text[:end].split())
        added = node.comments[index].split(maxsplit=words)[words:]
        node = replace(node, comments=(*node.comments[:index], *added, *node.comments[index + 1 :]))
        if verdict:
            _unmark(node, verdict, start["had"], text[:end])
        break
    return node


def _unmark(node: Node, verdict: Verdict, had: str, note: str) -> None:
    if HAD_MARK not in had:
        if node.mark == MARKS[verdict]:
            node.mark = ""
        else:
            node.nags = tuple(nag for nag in node.nags if nag != NAGS[verdict])
    if HAD_LINE not in had:
        named = re.findall(_MOVE, note)
        ours = [line for line in node.variations if _is_as_written(line, named)][-1:]
        node.variations = tuple(line for line in node.variations if line not in ours)


def _is_as_written(line: Variation, named: list[str]) -> bool:
    """Whether it is the line of a move that the note names, to which nothing has been added."""
    moves = [node.move for node in line.nodes]
    notes = [node.mark or node.nags or node.comments or node.variations for node in line.nodes]
    if any([line.comments, line.comments_after, *notes]) or moves != opening_of(moves):
        return False
    return bool(moves) and str(moves[0]) in named


@cache
def _sentences() -> re.Pattern[str]:
    """Whatever the coach can say, in any language."""

    def pattern(phrase: str) -> str:
        parts = string.Formatter().parse(phrase)
        return "".join(
            re.escape(text) + (_FIELDS.get(name, _ANY_FIELD) if name else "")
            for text, name, _, _ in parts
        )

    translations = (*PHRASES.values(), *RETIRED_PHRASES.values(), *OUTCOME_PHRASES)
    phrases = {phrase for pair in translations for phrase in pair}
    phrases |= {phrase.replace(": {line}", "") for phrase in phrases}
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return re.compile(rf" (?:{'|'.join(map(pattern, longest_first))})(?= |$)", re.IGNORECASE)
