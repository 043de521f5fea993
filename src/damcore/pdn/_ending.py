"""What comes after the last move: the result, and any words."""

import re

from .._text import lines, tokens
from ..pieces import BLACK, WHITE
from ..variants import VARIANTS
from ._draft import Draft, Sketch
from ._game import PdnError

# Scores out of ten that cannot be moves. The others are results only if the Result tag says so.
_SCORES_OUT_OF_TEN = ("9-1", "6-4", "5-5", "4-6", "1-9")
_SCORE = re.compile(r"(?:1/2|[0-9]{1,3})-(?:1/2|[0-9]{1,3})")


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
