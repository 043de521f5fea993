"""Games as PDN 3.0."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import TextIO

from damcore_support.catalogue import _
from damcore_support.files import written_whole

from .._movetext.draft import move_number
from .._movetext.tokens import BRACES, WIDE_BRACES
from ..variants import VARIANTS
from ._game import Game, set_up, start_fen
from ._lines import Node, Variation
from ._tags import check_tag_name, needs_naming_tags, stated_fen, stated_variant, with_naming_tags

WIDTH = 80

_WIDEN_BRACES = str.maketrans(BRACES, WIDE_BRACES)
_ALLOWED_NAME = re.compile(r"[A-Z][A-Za-z0-9_]*")
_LINE_BREAK = re.compile(r"[\n-\r\x1c-\x1e\x85\u2028\u2029]+")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")  # a browser can send one, and UTF-8 cannot hold it
_SQUARES = r"(?:K?[0-9]+(?:,K?[0-9]+)*)?"
_RUN = r"\+(?:0|[1-3][0-9]{2})"
_CLEAN_FEN = re.compile(rf"[WB]:W{_SQUARES}:B{_SQUARES}(?::[HF][0-9]+)*(?::{_RUN}{_RUN})?")


def format_game(game: Game) -> str:
    """The PDN of one game, with the blank line that separates it from the next."""
    if game.error:
        raise ValueError(_("an unreadable game cannot be written ({error})", error=game.error))
    tags = "".join(_tag(name, value) for name, value in _completed_tags(game).items())
    words = _line_words(game, game.main_line, game._first_count())
    words.append("*")
    text = f"{tags}\n{_wrapped(words)}\n\n".lstrip("\n")
    return text if text.isascii() else _HALF_CHARACTER.sub("\ufffd", text)


def write_games(games: Iterable[Game], target: str | os.PathLike[str] | TextIO) -> None:
    """Write to an open text file, or to a path: in UTF-8, and whole or not at all."""
    if isinstance(target, str | os.PathLike):
        with written_whole(target) as file:
            file.writelines(map(format_game, games))
    else:
        target.writelines(map(format_game, games))


def _line_words(game: Game, line: Variation, count: int) -> list[str]:
    """The pieces of text of a line. A stack stands in for recursion, as variations nest deeply."""
    words: list[str] = []
    unfinished = [_add_line(words, game, line, count, is_main=True)]
    while unfinished:
        if nested := next(unfinished[-1], None):
            unfinished.append(_add_line(words, game, *nested, is_main=False))
        else:
            unfinished.pop()
    return words


def _add_line(
    words: list[str], game: Game, line: Variation, count: int, is_main: bool
) -> Iterator[tuple[Variation, int]]:
    """Pauses at each variation, for the caller to add its words."""
    words += map(_comment, line.comments)
    if line.setup:
        words.append(_setup(line.setup, game))
        count = game._count_from(line.setup, count)
    interrupted = True
    for node in line.nodes:
        if interrupted or not count & 1:
            words.append(f"{move_number(count)} {node.move!s}{node.mark}")
        else:
            words.append(f"{node.move!s}{node.mark}")
        interrupted = False
        count += 1
        if node.nags:
            words += (f"${nag:d}" for nag in node.nags)
        if node.comments:
            words += map(_comment, node.comments)
        if node.variations:
            yield from _add_variations(words, node, count - 1)
        if node.setup:
            words.append(_setup(node.setup, game))
            count, interrupted = game._count_from(node.setup, count), True
        # Only in variations: pydraughts garbles a main line that repeats a move number.
        elif not is_main and (node.comments or node.variations):
            interrupted = True


def _add_variations(words: list[str], node: Node, count: int) -> Iterator[tuple[Variation, int]]:
    for variation in node.variations:
        first = len(words)
        yield variation, count
        if len(words) > first:
            words[first] = f"({words[first]}"
            words[-1] += ")"
        words += map(_comment, variation.comments_after)


def _completed_tags(game: Game) -> dict[str, str]:
    """The game's tags, and those without which it would read back as another game."""
    tags: dict[str, str] = {}
    for name, value in game.tags.items():
        allowed = _allowed_name(name)
        while allowed in tags or (allowed != name and allowed in game.tags):
            allowed += "_"
        tags[allowed] = value
    if game.main_line.nodes:
        stated_variant(tags)  # our moves must not pass for those of a game that we do not play
    if needs_naming_tags(tags, game.variant):
        tags = with_naming_tags(tags, game.variant)
    if game.result != "*":
        tags["Result"] = VARIANTS[game.variant].written_result(game.result)
    if fen := stated_fen(tags):
        tags["FEN"] = _clean_fen(fen, game)
    return tags


def _allowed_name(name: str) -> str:
    """The standard wants a capital, and then ASCII letters, digits and underscores."""
    if _ALLOWED_NAME.fullmatch(name):
        return name
    check_tag_name(name)
    bare = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    plain = re.sub(r"[^A-Za-z0-9_]", lambda found: f"_{ord(found[0]):x}", "".join(bare))
    return plain[0].upper() + plain[1:] if plain[0].isalpha() else f"Tag{plain}"


def _tag(name: str, value: str) -> str:
    escaped = _LINE_BREAK.sub(" ", value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]\n'


def _comment(text: str) -> str:
    return f"{{{text.translate(_WIDEN_BRACES) if '{' in text or '}' in text else text}}}"


def _setup(fen: str, game: Game) -> str:
    return f'/FEN "{_clean_fen(fen, game)}"/'


def _clean_fen(fen: str, game: Game) -> str:
    return fen if _CLEAN_FEN.fullmatch(fen) else start_fen(set_up(fen, game.variant))


def _wrapped(words: list[str]) -> str:
    """Lines break between moves and comments, so the text of a comment stays as it is."""
    lines, line = [], words[0]
    for word in words[1:]:
        if len(line) + len(word) < WIDTH:
            line = f"{line} {word}"
        else:
            lines.append(line)
            line = word
    return "\n".join([*lines, line])
