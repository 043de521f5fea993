"""Cutting a file into games and giving each its shape. The moves are still text here."""

import re
from collections.abc import Iterator
from typing import TextIO

from damcore_support.checks import quoted

from .._text import lines, tokens
from ._draft import Draft, LimitError, Sketch, within_limit
from ._ending import settle_result
from ._game import Game, PdnError
from ._source import MAX_GAME_LENGTH, Source
from ._writer import BRACES, WIDE_BRACES

MAX_NESTING = 10_000
FORCED_MOVE_NAG = 7

_TAGS_READ = ("FEN", "GameType", "Variant", "Result", "White", "Black", "P1", "P2", "DrawRules")
_NARROW_BRACES = str.maketrans(WIDE_BRACES, BRACES)
_SPELLINGS = {name.lower(): name for name in _TAGS_READ}


class Parser:
    def __init__(self, file: TextIO) -> None:
        self._source = Source(file)
        self._finished: list[Draft] = []
        self._previous: Draft | None = None  # terminated; comments may still follow it
        self._previous_line = 0
        self._has_semicolons = False  # between the moves of this game
        self._begin(1)

    def drafts(self) -> Iterator[Draft]:
        source = self._source
        while source.column < len(source.text) or source.next_line():
            try:
                self._read_some()
            except LimitError as error:
                self._fail(str(error), source.line)
                source.skip_game()
                self._finish()
            if self._previous and self._draft.has_begun:
                self._release_previous()
            if self._finished:
                yield from self._finished
                self._finished.clear()
        self._end_of_file()
        yield from self._finished

    def _read_some(self) -> None:
        source, line = self._source, self._open[-1]
        if len(source.text) > MAX_GAME_LENGTH or source.offset > self._limit:
            raise LimitError(f"the game or line is longer than {MAX_GAME_LENGTH:,} characters")
        if not source.column and tokens.RULE.match(source.text):
            source.rest_of_line()
            if line.texts and len(self._open) == 1 and "*" in source.text:
                self._finish()
            return
        if line.texts:
            source.column = line.scan(source.text, source.column, source.line)
            if source.column == len(source.text):
                return
        elif tag := tokens.TAG.match(source.text, source.column):
            self._add_tag(tag)
            return
        elif not (
            self._draft.has_begun
            or self._is_numbered
            or tokens.LOOKS_LIKE_MOVES.match(source.text, source.column)
        ):
            self._keep_stray_text()
            return
        token = tokens.TOKEN.match(source.text, source.column)
        assert token is not None
        assert token.lastgroup is not None
        self._token_start, source.column = token.span(token.lastgroup)
        getattr(self, f"_on_{token.lastgroup}")(token[token.lastgroup])

    # One method for each kind of token.

    def _on_end(self, text: str) -> None:
        self._source.rest_of_line()

    def _on_filler(self, text: str) -> None:
        pass

    def _on_move(self, text: str) -> None:
        source = self._source
        self._open[-1].add(text, source.line)
        after = source.text[source.column : source.column + 8]
        # A star on a move says that it is forced, unless nothing follows on the line.
        if after.startswith("*") and after[1:].strip()[:1] not in ("", "["):
            source.column += 1
            self._on_nag(f"${FORCED_MOVE_NAG}")

    _on_digits = _on_move

    def _on_word(self, text: str) -> None:
        """Not PDN, so it goes in as a move, to be reported in its turn."""
        source = self._source
        end, source.column = source.column, self._token_start
        if source.mend_broken_move():
            return
        source.column = end
        main, game = self._draft.main, self._draft.game
        if not lines.is_bare_number(text, source.text, end):
            self._open[-1].add(text, source.line)
        elif not main.texts or int(text) in (1, game.first_move_number + main.plies // 2):
            self._on_number(f"{text}.")
        elif len(self._open) == 1:
            main.add(text, source.line)

    def _on_number(self, text: str) -> None:
        main = self._draft.main
        number = int(text[:-1])
        if lines.is_move_after(text, self._open[-1].texts):
            self._on_move(text[:-1])
        elif number == 1 and self._may_start_game() and len(main.texts) not in main.setups:
            self._finish()
        elif not main.texts and len(self._open) == 1:
            self._draft.game.first_move_number, self._is_numbered = max(number, 1), True
            main.first_number = max(number, 1)
        elif main.first_number and len(self._open) == 1 and not main.setups:
            counts = {main.plies, len(main.texts)}
            if not any(lines.is_number_in_place(number, main.first_number, n) for n in counts):
                place = self._draft.game.number, self._source.line
                self._draft.odd_number = PdnError(lines.misplaced(number), *place)
                main.first_number = 0

    def _may_start_game(self) -> bool:
        source = self._source
        return (
            len(self._open) == 1
            and len(self._draft.main.texts) > 1
            and source.starts_line(self._token_start)
            and (source.follows_blank or not source.text[source.column :].lstrip().startswith("."))
        )

    def _on_mark(self, text: str) -> None:
        nodes = self._open[-1].variation.nodes
        if nodes and not nodes[-1].mark:
            nodes[-1].mark = text
        else:
            self._add_comment(text)

    def _on_nag(self, text: str) -> None:
        if nodes := self._open[-1].variation.nodes:
            nodes[-1].nags += (int(text[1:]),)
            within_limit(nodes[-1].nags)
        else:
            self._add_comment(text)

    def _on_remark(self, text: str) -> None:
        self._add_comment(text)

    def _on_comment(self, text: str) -> None:
        self._add_comment(text[1:-1])

    def _on_line_comment(self, text: str) -> None:
        """In PDN a semicolon starts a comment, but columns put one between moves."""
        source, start = self._source, self._token_start
        moves = text[0] == ";" and self._open[-1].texts and tokens.AFTER_SEMICOLON.match(text, 1)
        if moves and not source.starts_line(start):
            is_attached = not source.text[start - 1].isspace()
            if self._has_semicolons or is_attached or moves["number"] or ";" in text[1:]:
                source.column, self._has_semicolons = start + 1, True
                return
            if text[1:].strip():
                self._warn(f"{quoted(text)} is taken as a comment, since it follows a semicolon")
        self._add_comment(text[1:])

    def _on_long_comment(self, text: str) -> None:
        line = self._source.line
        comment = self._source.read_comment()
        if comment is None:
            self._fail("a comment opens with { and is never closed", line)
            self._finish()
        else:
            self._add_comment(comment, line)

    def _on_open(self, text: str) -> None:
        if len(self._open) > MAX_NESTING:
            raise LimitError(f"variations are nested more than {MAX_NESTING:,} deep")
        parent, branch = self._open[-1], Sketch()
        if parent.texts:
            node = parent.variation.nodes[-1]
            node.variations += (branch.variation,)
            within_limit(node.variations)
        else:
            within_limit(parent.branches)
        parent.branches.append((len(parent.texts) - 1, branch))
        if len(self._open) == 1:
            self._opened_on = self._source.line
        self._open.append(branch)

    def _on_close(self, text: str) -> None:
        if len(self._open) > 1:
            self._open.pop()
        else:
            self._fail("a ) closes no variation", self._source.line)

    def _on_setup(self, text: str) -> None:
        line = self._open[-1]
        owner = line.variation.nodes[-1] if line.texts else line.variation
        owner.setup = text.split('"')[1] or " "
        line.setups[len(line.texts)] = self._source.line

    def _on_result(self, text: str) -> None:
        repeats = self._previous and self._previous_line == self._source.line
        if len(self._open) > 1:
            self._add_comment(text)
        elif not self._draft.has_begun and self._previous and not repeats:
            self._previous.main.add_comments(*[text] * (text != "*"))
        elif self._draft.has_begun or not repeats:
            self._draft.game.result = tokens.plain_result(text)
            self._draft.terminated, self._draft.result_line = True, self._source.line
            self._finish()

    def _on_bracket(self, text: str) -> None:
        source = self._source
        # Among the moves, "[see the diagram]" is a remark.
        is_remark = self._draft.main.texts and not source.starts_line(source.column)
        for pattern in (tokens.TAG,) if is_remark else (tokens.TAG, *tokens.LOOSE_TAGS):
            if tag := pattern.match(source.text, source.column):
                self._add_tag(tag)
                return
        if remark := tokens.BRACKETED.match(source.text, source.column):
            source.column = remark.end()
            self._add_comment(remark[0])
        else:
            self._fail(
                f'{quoted(source.rest_of_line())} is not a tag like [White "A"]', source.line
            )

    # Building the game.

    def _add_tag(self, tag: re.Match[str]) -> None:
        name, value = _SPELLINGS.get(tag[1].lower()) or tag[1].replace("-", "_"), tag[2]
        if "\\" in value:
            value = tokens.ESCAPE.sub(r"\1", value)
        tags = self._draft.game.tags
        if self._draft.main.texts or (
            name in tags and (self._source.follows_blank or name == next(iter(tags)))
        ):
            self._finish()
            tags = self._draft.game.tags
        if tags.setdefault(name, value) != value:
            self._warn(f"the tag {name} is given twice; the second is kept as a comment")
            self._add_comment(f"{name}: {value}")
        self._draft.tag_lines.setdefault(name, self._source.line)
        self._source.column = tag.end()

    def _add_comment(self, text: str, line: int | None = None) -> None:
        text = text.strip() if text.isascii() else text.strip().translate(_NARROW_BRACES)
        trails = self._previous_line == (line or self._source.line) and self._previous
        if text:
            within_limit((trails.main if trails else self._open[-1]).add_comments(text))

    def _keep_stray_text(self) -> None:
        text = self._source.rest_of_line()
        if not self._draft.game.warnings and self._previous_line != self._source.line:
            self._warn(f"{quoted(text)} is outside any game; it is kept as a comment")
        self._add_comment(text)

    def _warn(self, reason: str) -> None:
        game = self._draft.game
        game.warnings.append(PdnError(reason, game.number, self._source.line))

    def _fail(self, reason: str, line: int) -> None:
        game = self._draft.game
        game.error = game.error or PdnError(reason, game.number, line)

    def _begin(self, number: int) -> None:
        main = Sketch()
        self._draft = Draft(Game(main_line=main.variation, number=number), main)
        self._open = [main]
        self._opened_on = self._token_start = 0
        self._is_numbered = self._has_semicolons = False
        self._limit: int = self._source.offset + MAX_GAME_LENGTH

    def _finish(self) -> None:
        draft = self._draft
        if len(self._open) > 1:
            self._fail("a variation opens with ( and is never closed", self._opened_on)
        self._release_previous()
        settle_result(draft)
        if draft.terminated:
            self._previous, self._previous_line = draft, self._source.line
        else:
            self._finished.append(draft)
        self._begin(draft.game.number + 1)

    def _release_previous(self) -> None:
        if self._previous:
            self._finished.append(self._previous)
            self._previous = None

    def _end_of_file(self) -> None:
        game = self._draft.game
        if self._draft.has_begun:
            self._finish()
        elif self._previous:
            self._previous.main.add_comments(*game.main_line.comments)
        elif game.warnings and game.number == 1:
            self._fail("there are no tags and no moves: this is not PDN", game.warnings.pop().line)
            self._finish()
        self._release_previous()
