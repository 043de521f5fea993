"""A game between parsing and replaying: it has its shape, but its moves are still text."""

import re
from collections import defaultdict
from collections.abc import Sized
from dataclasses import dataclass, field, replace
from typing import cast

from .._text import lines, tokens
from ..board import Move
from ..pieces import BLACK, WHITE
from ..variants import VARIANTS
from ._game import Game, Node, PdnError, Variation
from ._scan import scan_plain

MAX_NOTES = 1_000
# Scores out of ten that cannot be moves. The others are results only if the Result tag says so.
_SCORES_OUT_OF_TEN = ("9-1", "6-4", "5-5", "4-6", "1-9")
_SCORE = re.compile(r"(?:1/2|[0-9]{1,3})-(?:1/2|[0-9]{1,3})")


class LimitError(ValueError):
    """The game is larger than the reader takes."""


def within_limit(notes: Sized) -> None:
    """Notes are kept in tuples, which are slow to grow once they are long."""
    if len(notes) > MAX_NOTES:
        raise LimitError(f"more than {MAX_NOTES:,} comments, variations or signs in one place")


@dataclass(slots=True)
class Sketch:
    """A line in which each node has, for now, its text as its move."""

    variation: Variation = field(default_factory=Variation)
    texts: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # where each move is in the file
    branches: list[tuple[int, "Sketch"]] = field(default_factory=list)  # by the move they replace
    setups: dict[int, int] = field(default_factory=dict)  # by the number of moves before: the line
    first_number: int = 0  # 0 where the move numbers are not checked

    @property
    def plies(self) -> int:
        """If every move has parentheses after it, those hold the replies."""
        return len(self.texts) * (2 if len(self.branches) == len(self.texts) else 1)

    def add(self, text: str, line: int) -> None:
        self.texts.append(text)
        self.lines.append(line)
        self.variation.nodes.append(Node(cast("Move", text)))

    def scan(self, text: str, column: int, line: int) -> int:
        """Take in the simple things that come next; returns the column after them."""
        column = scan_plain(text, column, self.texts, self.variation.nodes, self.first_number)
        self.lines += [line] * (len(self.texts) - len(self.lines))
        return column

    def add_comments(self, *comments: str) -> tuple[str, ...]:
        """At the end of the line. Returns all the comments in that place."""
        owner = self.variation.nodes[-1] if self.texts else self.variation
        if isinstance(owner, Node) and owner.variations:
            owner.variations[-1].comments_after += comments
            return owner.variations[-1].comments_after
        owner.comments += comments
        return owner.comments

    def setup_before(self, index: int) -> str | None:
        return self.variation.nodes[index - 1].setup if index else self.variation.setup

    def replace_by_comment(self, index: int, branch: "Sketch", text: str) -> None:
        node = self.variation.nodes[index]
        node.variations = tuple(v for v in node.variations if v is not branch.variation)
        node.comments += (text, *branch.variation.comments_after)


@dataclass(slots=True)
class Draft:
    game: Game
    main: Sketch
    tag_lines: dict[str, int] = field(default_factory=dict)
    terminated: bool = False
    result_line: int = 0
    stated_result: str = "*"  # by the Result tag
    odd_number: PdnError | None = None

    @property
    def has_begun(self) -> bool:
        return bool(self.main.texts or self.game.tags or self.terminated or self.game.error)


def settle_result(draft: Draft) -> None:
    """A star leaves it to the Result tag. Without a terminator, the last "move" may be a 4-6."""
    main, game = draft.main, draft.game
    ends_in_star = draft.terminated and game.result == "*"
    stated = tokens.plain_result(game.tags.get("Result", ""))
    stated = stated if _SCORE.fullmatch(stated) else "*"
    if game.result == "*":
        game.result = stated
    draft.stated_result = stated
    if not draft.terminated and main.texts and main.texts[-1] in (stated, *_SCORES_OUT_OF_TEN):
        game.result = next(iter(_cut_tail(main, len(main.texts) - 1, False)), game.result)
    start = lines.words_start(main.texts)
    # One word where a move should be, in a game that is not over, may well be a garbled move.
    if start < len(main.texts) - ends_in_star:
        _cut_tail(main, start, True)


def convert_result(draft: Draft) -> None:
    """Into the form of the game that it has turned out to be, with a warning where in doubt."""
    game, variant = draft.game, VARIANTS[draft.game.variant]
    given, stated = game.result, draft.stated_result
    game.result = variant.written_result(given)
    if stated != "*" and _lead(variant.written_result(stated)) != _lead(game.result):
        reason = f"the Result tag says {stated}, but the moves end in {given}, which is taken"
    elif given != "*" and _lead(given) != _lead(game.result):
        winner = WHITE if game.result == variant.results.white_wins else BLACK
        reason = (
            f"{given} is taken as a win for {winner}, which is {game.result} in {variant.title}"
        )
    else:
        return
    line = draft.result_line or draft.tag_lines.get("Result", 1)
    game.warnings.append(PdnError(reason, game.number, line))


def _lead(result: str) -> int:
    first, second = (0.5 if "/" in part else int(part) for part in result.split("-"))
    return (first > second) - (first < second)


def _cut_tail(main: Sketch, start: int, is_comment: bool) -> list[str]:
    """Take the texts from `start` on out of the moves, unless more hangs on them."""
    tail, texts = main.variation.nodes[start:], main.texts[start:]
    if any(node.setup for node in tail) or (tail[0].variations and not is_comment):
        return []
    words = [[text + node.mark] for text, node in zip(texts, tail, strict=True)]
    for index, branch in main.branches:
        if index >= start:
            words[index - start].append(f"({' '.join(branch.texts)})")
    main.branches = [(index, branch) for index, branch in main.branches if index < start]
    del main.texts[start:], main.lines[start:], main.variation.nodes[start:]
    said = [" ".join(word for each in words for word in each)] * is_comment
    main.add_comments(*said, *(comment for node in tail for comment in node.comments))
    return texts


def as_in_a_column(main: Sketch) -> Sketch | None:
    """With lone moves in parentheses as replies, and a jump in steps as one move.

    None if that changes nothing.
    """
    if main.setups:
        return None
    lone = all(len(branch.texts) == 1 and not branch.branches for _, branch in main.branches)
    replies = dict(main.branches) if lone and len(dict(main.branches)) == len(main.branches) else {}
    branches = defaultdict(list)
    for index, branch in [] if replies else main.branches:
        branches[index].append(branch)
    tidy = Sketch(replace(main.variation, nodes=[]), branches=[(-1, b) for b in branches[-1]])

    def add(source: Sketch, index: int) -> None:
        text, node = source.texts[index], replace(source.variation.nodes[index])
        node.variations = () if replies else node.variations
        if tidy.texts and (jump := lines.joined_jumps(tidy.texts[-1], text)):
            tidy.texts[-1], last = jump, tidy.variation.nodes[-1]
            last.mark, last.nags = last.mark or node.mark, last.nags + node.nags
            last.comments += node.comments
            last.variations += node.variations
        else:
            tidy.texts.append(text)
            tidy.lines.append(source.lines[index])
            tidy.variation.nodes.append(node)

    for index in range(-1, len(main.texts)):
        if index >= 0:
            add(main, index)
            tidy.branches += ((len(tidy.texts) - 1, branch) for branch in branches[index])
        if reply := replies.get(index):
            tidy.add_comments(*reply.variation.comments)
            add(reply, 0)
            tidy.add_comments(*reply.variation.comments_after)
    return None if tidy.texts == main.texts else tidy
