"""Cutting a file into games and giving each its shape. The moves are still text here."""

import re
from collections.abc import Iterator
from typing import TextIO

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from ..errors import PdnError
from . import prose, tokens
from ._scan import scan_plain
from .draft import Draft, LimitError, Sketch, Written, add_comments, check_nesting, check_notes
from .source import Source

FORCED_MOVE_NAG = 7
# These take far longer to read than PDN does, so the limit on a game's length is not enough.
_LOOSE_TOKENS = frozenset(("word", "digits", "result", "sign"))
MAX_LOOSE_TOKENS = 10_000

_HANDLERS = {kind: f"_on_{kind}" for kind in tokens.TOKEN.groupindex}
_TAGS_READ = ("FEN", "GameType", "Variant", "Result", "White", "Black", "P1", "P2", "DrawRules")
_SPELLINGS = {name.lower(): name for name in _TAGS_READ}
_NARROW_BRACES = str.maketrans(tokens.WIDE_BRACES, tokens.BRACES)
_PARENTHESES = re.compile(r"\([^(){}]*+\)")
_LINE_IS_OVER = re.compile(r"(?P<stop>\.?)\s*+(?:$|[{\[])")


class Parser:
    """With `is_typed`, all the text is moves: there are no titles and no comments after a ";"."""

    def __init__(self, file: TextIO, is_typed: bool = False) -> None:
        self._source, self._is_typed = Source(file), is_typed
        self._finished: list[Draft] = []
        self._token_start = 0
        self._begin(1)

    def _begin(self, number: int) -> None:
        self._draft = Draft(number)
        self._open = [self._draft.main]
        self._number, self._count = "", 0  # of the next move: as written, and as `Written.count`
        self._space = ""  # before that number
        self._has_semicolons = self._is_typed  # between the moves of this game
        self._loose_tokens = 0
        self._source.begin_game(number)

    def drafts(self) -> Iterator[Draft]:
        """Raises PdnError, after the games before it, for text that does not come to an end."""
        source = self._source
        try:
            while source.column < len(source.text) or source.next_line():
                try:
                    self._read_some()
                except LimitError as error:
                    self._skip_game(str(error), source.line)
                while self._finished and self._finished[0] is not self._previous:
                    yield self._finished.pop(0)
            self._end_of_file()
        except ValueError:
            yield from self._finished
            raise
        yield from self._finished

    @property
    def _previous(self) -> Draft | None:
        """The game that has just had its result. Comments may still follow it."""
        is_open = self._finished and self._finished[-1].result and not self._draft.has_begun
        return self._finished[-1] if is_open else None

    def _read_some(self) -> None:
        source, sketch = self._source, self._open[-1]
        if not source.column:
            source.check_game_length()
            if source.text[0] == ">":
                source.unquote()
        if not (known := len(sketch.moves)):
            if tag := tokens.TAG.match(source.text, source.column):
                self._add_tag(tag)
                return
        elif not sketch.has_words:
            source.column = scan_plain(
                source.text, source.column, sketch.moves, source.line, self._count
            )
            if self._number and len(sketch.moves) > known:
                self._number, self._count = "", 0
            if source.column == len(source.text):
                return
        if not source.column and tokens.RULE.match(source.text):
            source.column = len(source.text)
            if sketch.moves and len(self._open) == 1 and "*" in source.text:
                self._finish()
            return
        has_begun = sketch.moves or self._number or self._is_typed or self._draft.has_begun
        if not (has_begun or tokens.LOOKS_LIKE_MOVES.match(source.text, source.column)):
            self._keep_heading()
            return
        token = tokens.TOKEN.match(source.text, source.column)
        assert token is not None
        assert token.lastgroup is not None
        self._token_start, source.column = token.span(token.lastgroup)
        self._loose_tokens += token.lastgroup in _LOOSE_TOKENS
        if self._loose_tokens > MAX_LOOSE_TOKENS:
            message = _("the game has more than {limit:,} remarks and signs outside braces")
            raise LimitError(message.format(limit=MAX_LOOSE_TOKENS))
        getattr(self, _HANDLERS[token.lastgroup])(token[token.lastgroup])

    # One method for each kind of token.

    def _on_end(self, text: str) -> None:
        self._source.rest_of_line()

    def _on_filler(self, text: str) -> None:
        if text == "." or (self._open[-1].has_words and text[0] in ".…,"):
            self._add_words(text)

    def _on_move(self, text: str) -> None:
        source, sketch = self._source, self._open[-1]
        move = Written(text, source.line, self._count)
        if sketch.has_words:
            move.before = "".join(sketch.words) + (self._space if self._number else self._gap())
            sketch.words.clear()
        sketch.moves.append(move)
        self._number, self._count = "", 0
        after = source.text[source.column : source.column + 8]
        # A star on a move says that it is forced, unless nothing follows on the line.
        if after.startswith("*") and after[1:].strip()[:1] not in ("", "[", "*"):
            source.column += 1
            move.nags += (FORCED_MOVE_NAG,)

    def _on_digits(self, text: str) -> None:
        """Four digits are a move, as 3228 is, or a year."""
        source, sketch = self._source, self._open[-1]
        others = [line.moves[at].text for line in self._open[-2:] if line.moves for at in (0, -1)]
        rest = source.text[source.column : source.column + prose.CONTEXT]
        if self._number or any(map(tokens.FOUR_DIGITS.fullmatch, others)):
            is_move = True
        elif prose.open_sentence("".join(sketch.words[-2:])):
            is_move = False
        elif sketch.words and others:
            is_move = not tokens.YEAR.fullmatch(text)
        elif others and tokens.YEAR.fullmatch(text) and not re.match(r"\W*\w|\s*\)", rest):
            is_move, message = False, _("{text} is taken as a year, not as a move", text=text)
            self._draft.doubts.append(self._draft.problem(message, source.line))
        else:
            is_move = not (tokens.YEAR.fullmatch(text) and re.match(r"\W*[^\W\d]{2}|\s*\)", rest))
        (self._on_move if is_move else self._on_word)(text)

    def _on_word(self, text: str) -> None:
        source = self._source
        end, source.column = source.column, self._token_start
        if source.mend_broken_move():
            return
        if re.fullmatch("[0-9]{1,3}", text) and tokens.MOVE_FOLLOWS.match(source.text, end):
            source.column = end
            self._on_number(text)
        elif listed := self._listed_position():
            source.column += len(listed)
            self._add_words(listed)
            self._draft.heading += [listed] * (not self._draft.main.moves)
        elif not self._is_mistyped_move(text):
            words = tokens.WORDS.match(source.text, source.column)
            assert words is not None
            source.column += len(text := words[0].rstrip() or words[0])
            self._add_words(text)
        else:
            source.column = end
            self._on_move(text)  # a mistyped one, to be reported in its turn

    def _on_number(self, text: str) -> None:
        source = self._source
        if text.endswith(")") and len(self._open) > 1:
            source.column -= 1
            self._add_words(text[:-1])
            return
        digits = text.rstrip(" \t.…):;,|")
        if len(digits) == 4 and tokens.FOUR_DIGITS.fullmatch(self._open[-1].last.text):
            source.column = self._token_start + 4
            self._on_move(digits)
            return
        words = self._open[-1].words
        if words and (len(digits) > 3 or prose.is_named(words[-1] + self._gap(), text)):
            self._add_words(text)  # a year or a square at the end of a sentence
            return
        count = 2 * int(digits) + (text.count(".") > 1 or "…" in text)
        if self._number and self._count >> 1 != count >> 1:
            self._add_words("")
        if count == 2 and self._starts_game():
            self._finish_before_heading()
        self._space = self._gap()
        self._number, self._count = text, count if count > 1 else 0

    def _on_mark(self, text: str) -> None:
        sketch = self._open[-1]
        if sketch.moves and not sketch.last.mark and not sketch.words:
            sketch.last.mark = text
        else:
            self._on_sign(text)

    def _on_nag(self, text: str) -> None:
        if moves := self._open[-1].moves:
            moves[-1].nags += (int(text[1:]),)
            check_notes(moves[-1].nags)
        else:
            self._add_comment(text)

    def _on_sign(self, text: str) -> None:
        (self._add_words if self._open[-1].words or "⌓" in text else self._add_comment)(text)

    _on_figure = _on_sign

    def _on_footnote(self, text: str) -> None:
        self._add_words(text)

    def _on_comment(self, text: str) -> None:
        self._add_comment(text[1:-1])

    def _on_line_comment(self, text: str) -> None:
        """In PDN a semicolon starts a comment, but columns put one between moves."""
        source, start, sketch = self._source, self._token_start, self._open[-1]
        if text[0] == ";" and (sketch.moves or sketch.words) and not source.starts_line(start):
            moves = tokens.AFTER_SEMICOLON.match(text, 1)
            if (
                self._has_semicolons
                or not source.text[start - 1].isspace()
                or (moves and (moves["number"] or ";" in text[1:]))
                or tokens.MOVE_AFTER_STOP.search(text)
            ):
                source.column, self._has_semicolons = start + 1, True
                if sketch.has_words or not moves:
                    self._add_words(";")
                return
            if moves and text[1:].strip():
                message = _("{text} is taken as a comment, since it follows a semicolon")
                self._warn(message.format(text=quoted(text)))
        self._add_comment(text[1:])

    def _on_long_comment(self, text: str) -> None:
        line = self._source.line
        comment = self._source.read_comment()
        if comment is None:
            self._skip_game(_("a comment opens with {brace} and is never closed", brace="{"), line)
        else:
            self._source.check_game_length()
            self._add_comment(comment, line)

    def _on_open(self, text: str) -> None:
        source, words = self._source, self._open[-1].words
        if words and prose.open_sentence("".join(words[-2:])):
            aside = _PARENTHESES.match(source.text, self._token_start)
            # What starts with a move may be the reply.
            if aside and not tokens.MOVE.match(aside[0], 1):
                source.column = aside.end()
                self._add_words(aside[0])
                return
        check_nesting(len(self._open))
        branch = Sketch(head=Written("", source.line))
        branch.head.before = "".join(words[-1:]) + self._gap()
        self._open.append(branch)

    def _on_close(self, text: str) -> None:
        if len(self._open) == 1:
            if self._open[0].words:
                self._add_words(text)
            else:
                self._fail(_("a ) closes no variation"), self._source.line)
            return
        if self._number:
            self._add_words("")
        branch, owner = self._open.pop(), self._open[-1].last
        if branch.has_words:
            prose.sort_out(branch)
        if branch.has_words and not (branch.moves or branch.head.setup or branch.head.branches):
            self._add_comment(f"({' '.join(branch.head.comments)})")
        else:
            owner.branches += (branch,)
            check_notes(owner.branches)

    def _on_setup(self, text: str) -> None:
        self._open[-1].last.setup = text.split('"')[1] or " ", self._source.line
        self._open[-1].has_setup = True

    def _on_result(self, text: str) -> None:
        draft, previous = self._draft, self._previous
        if len(self._open) > 1:
            self._on_sign(text)
        elif self._open[0].words and text != "*" and self._is_result_in_sentence(text):
            self._add_words(text)
        elif not previous:
            draft.result, draft.result_line = tokens.plain_result(text), self._source.line
            self._finish()
        elif tokens.plain_result(text) not in ("*", previous.result):
            add_comments(previous.main.last, text)

    def _on_bracket(self, text: str) -> None:
        source = self._source
        # Among the moves, "[see the diagram]" is a remark.
        is_remark = self._draft.main.moves and not source.starts_line(source.column)
        for pattern in (tokens.TAG,) if is_remark else (tokens.TAG, *tokens.LOOSE_TAGS):
            if tag := pattern.match(source.text, source.column):
                self._add_tag(tag)
                return
        if remark := tokens.BRACKETED.match(source.text, source.column):
            source.column = remark.end()
            self._add_comment(remark[0])
        else:
            message = _('{text} is not a tag like [White "A"]', text=quoted(source.rest_of_line()))
            self._fail(message, source.line)

    # Looking around.

    def _is_mistyped_move(self, word: str) -> bool:
        source = self._source
        if self._open[-1].words:
            return bool(self._number and tokens.MISTYPED.match(source.text, source.column))
        is_numeral = tokens.NUMERAL.match(source.text, source.column)
        return not is_numeral and bool(re.match(r"(?![^\W\d]{2}).*\d", word))

    def _listed_position(self) -> str:
        """The line up to a first move, if it lists pieces, whose ranges must not pass for moves."""
        source = self._source
        if len(self._open) > 1 or not source.starts_line(source.column):
            return ""
        first = tokens.FIRST_MOVE.search(source.text, source.column)
        text = source.text[source.column : first.start() if first else None].rstrip()
        return (
            text if tokens.POSITION.search(text) and not tokens.MOVE_AFTER_STOP.search(text) else ""
        )

    def _is_result_in_sentence(self, text: str) -> bool:
        """As in "the match stood at 1-1."."""
        source, main = self._source, self._draft.main
        rest = _LINE_IS_OVER.match(source.text, source.column)
        sentence = prose.open_sentence("".join(main.words[-2:]))
        if not sentence:
            return bool(re.match(r" +[a-zа-я]{2}", source.text[source.column :][:4]))
        if not (rest and main.moves):
            return True
        if rest["stop"] and text[0] not in "([" and not prose.leads_to_result(sentence):
            return True
        following = tokens.NUMBERED_MOVE.match(source.next_text())
        is_next_game = bool(following and tokens.FIRST_MOVE.match(following[0].lstrip()))
        return bool(following) and not (is_next_game and main.last.line == source.line)

    def _starts_game(self) -> bool:
        """Whether the move number 1 that was just read does."""
        source, main = self._source, self._draft.main
        if len(self._open) > 1 or not main.moves or main.last.setup:
            return False
        words = "".join(main.words)
        if tokens.POSITION.search(words):
            return True
        if not source.starts_line(self._token_start):
            return False
        # A sentence may go on with "1. 32-28" on its next line.
        goes_on = prose.leads_to_move(words) and re.search(r"[^\W\d]{2}|\d\.\s*$", source.text)
        return len(main.moves) > 1 and (source.follows_blank or not goes_on)

    def _gap(self) -> str:
        """The blank space before the token that was just read."""
        source = self._source
        if source.starts_line(self._token_start):
            return "\n\n" if source.follows_blank else "\n"
        return " " * source.text[self._token_start - 1].isspace()

    # Building the game.

    def _add_tag(self, tag: re.Match[str]) -> None:
        name, value = _SPELLINGS.get(tag[1].lower()) or tag[1].replace("-", "_"), tag[2]
        if "\\" in value:
            value = tokens.ESCAPE.sub(r"\1", value)
        tags = self._draft.tags
        if self._draft.main.moves or (
            name in tags and (self._source.follows_blank or name == next(iter(tags)))
        ):
            self._finish()
            tags = self._draft.tags
        if tags.setdefault(name, value) != value:
            self._warn(
                _("the tag {name} is given twice; the second is kept as a comment", name=name)
            )
            self._add_comment(f"{name}: {value}")
        self._draft.tag_lines.setdefault(name, self._source.line)
        self._source.column = tag.end()

    def _add_words(self, text: str) -> None:
        """A number without a move after it is a word too."""
        sketch = self._open[-1]
        if self._number:
            sketch.words.append(self._space + self._number)
        sketch.words += [self._gap() + text] * bool(text)
        sketch.has_words, self._number, self._count = True, "", 0
        check_notes(sketch.words)

    def _add_comment(self, text: str, line: int | None = None) -> None:
        text = text.strip() if text.isascii() else text.strip().translate(_NARROW_BRACES)
        previous, sketch = self._previous, self._open[-1]
        if previous and previous.result_line == (line or self._source.line):
            sketch = previous.main
        if text:
            check_notes(add_comments(sketch.last, text))

    def _keep_heading(self) -> None:
        """Text outside any game, as far as a first move that it does not just mention."""
        source, draft = self._source, self._draft
        first = tokens.FIRST_MOVE.search(source.text, source.column + 1)
        if not first and any(map(tokens.POSITION.search, draft.heading[-2:])):
            first = tokens.MOVE_AFTER_COLON.search(source.text, source.column + 1)
        end = first.start() if first else len(source.text)
        words = source.text[source.column : end]
        if first and not (
            tokens.POSITION.search(words) or prose.introduces_game(words, source.text[end:])
        ):
            end = len(source.text)
        text, source.column = source.text[source.column : end].strip(), end
        if not (self._previous and self._previous.result_line == source.line):
            if not draft.heading:
                self._warn(
                    _("{text} is outside any game; it is kept as a comment", text=quoted(text))
                )
            draft.heading.append(text)
        self._add_comment(text.lstrip(".,; "))

    def _warn(self, reason: str) -> None:
        self._draft.warnings.append(self._draft.problem(reason, self._source.line))

    def _fail(self, reason: str, line: int) -> PdnError:
        self._draft.error = self._draft.error or self._draft.problem(reason, line)
        return self._draft.error

    def _skip_game(self, reason: str, line: int) -> None:
        self._source.skip_game(self._fail(reason, line))
        self._finish()

    def _finish_before_heading(self) -> None:
        """A position or a title that stands just above a first move belongs to the new game."""
        words = self._draft.main.words
        start = next((i for i, each in enumerate(words) if tokens.POSITION.search(each)), None)
        if start is None and not self._source.follows_blank:
            start = max((i for i, each in enumerate(words) if each[:2] == "\n\n"), default=None)
        heading = [] if start is None else "".join(words[start:]).strip().splitlines()
        del words[len(words) if start is None else start :]
        self._finish()
        self._draft.heading = heading
        self._draft.main.head.comments = tuple(filter(None, map(str.strip, heading)))

    def _finish(self) -> None:
        draft = self._draft
        if len(self._open) > 1:
            self._fail(_("a variation opens with ( and is never closed"), self._open[1].head.line)
        if draft.main.has_words:
            draft.doubts += (draft.problem(*doubt) for doubt in prose.sort_out(draft.main))
        self._finished.append(draft)
        self._begin(draft.number + 1)

    def _end_of_file(self) -> None:
        draft = self._draft
        if draft.has_begun or (self._is_typed and draft.main.has_words):
            self._finish()
        elif self._previous:
            add_comments(self._previous.main.last, *draft.main.head.comments)
        elif draft.heading and draft.number == 1:
            reason = _("there are no tags and no moves: this is not PDN")
            self._fail(reason, draft.warnings.pop().line)
            self._finish()
