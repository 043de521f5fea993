"""The lines of a file, with the looking ahead that finding the end of a comment takes."""

import re
from typing import TextIO

from damcore_support.catalogue import _

from ..errors import PdnError
from .draft import LimitError
from .tokens import FIRST_MOVE

MAX_GAME_LENGTH = 1_000_000  # characters; also of one line
MAX_GAME_LINES = 100_000
# After a game that is refused, the next must begin this soon. That ends an endless input.
MAX_SKIPPED_LENGTH = 16_000_000
# PDN ends a comment at the first "}", but some programs nest braces. That is believed only if
# they balance soon.
MAX_NESTED_BRACES = 8
MAX_NESTED_LENGTH = 10_000
MAX_INDENT = 200
FEW_LINES = 10

TAG_LINE = re.compile(r'[\s\ufeff]*\[\s*[A-Za-z]\w*\s*".*\]\s*$')
_QUOTING = re.compile(r"(?:> ?)++(?!=)")
_BRACE = re.compile(r"[{}]")
_ENDS_IN_MID_MOVE = re.compile(r"(?<![^\s.(])[0-9]{1,2}(?:[-x][0-9]{1,2}){0,20}[-x]\s*$")

# How many lines ahead, and where in that line.
_Place = tuple[int, int]


class Source:
    """`text` is the current line, of which the part from `column` on is unread."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._ahead: dict[int, str] = {}  # by line number
        self.text = ""
        self.column = 0
        self.line = 0
        self.follows_blank = False
        self._before = 0  # the characters of earlier lines
        self.begin_game(1)

    def begin_game(self, number: int) -> None:
        self._game = number
        self._last_offset = self._before + self.column + MAX_GAME_LENGTH
        self._last_line = self.line + MAX_GAME_LINES

    def check_game_length(self) -> None:
        if self._before + len(self.text) > self._last_offset:
            message = _("the game or line is longer than {limit:,} characters")
            raise LimitError(message.format(limit=MAX_GAME_LENGTH))
        if self.line > self._last_line:
            raise LimitError(_("the game has more than {limit:,} lines", limit=MAX_GAME_LINES))

    def next_line(self) -> bool:
        """False at the end of the file."""
        self.follows_blank = self.text.isspace()
        self._before += len(self.text)
        self.line += 1
        self.text = (self._ahead and self._ahead.pop(self.line, "")) or self._read()
        self.column = 0
        return bool(self.text)

    def unquote(self) -> None:
        """Blank out the ">" signs with which an e-mail starts a line that it quotes."""
        if quoting := _QUOTING.match(self.text):
            self.text = " " * quoting.end() + self.text[quoting.end() :]

    def starts_line(self, column: int) -> bool:
        return column <= MAX_INDENT and not self.text[:column].strip().strip("\ufeff")

    def rest_of_line(self) -> str:
        rest, self.column = self.text[self.column :], len(self.text)
        return rest.strip()

    def next_text(self) -> str:
        """The next line that is not blank, if it comes soon."""
        return next(filter(str.strip, map(self._peek, range(1, FEW_LINES))), "")

    def mend_broken_move(self) -> bool:
        """If the rest of the line is half a move, as e-mail leaves it, join the next line to it."""
        half = _ENDS_IN_MID_MOVE.match(self.text, self.column)
        if not half or not self._peek(1).lstrip()[:1].isdigit():
            return False
        self.next_line()
        self.text = half[0].rstrip() + self.text.lstrip()
        return True

    def read_comment(self) -> str | None:
        """The text up to the closing brace; None if there is none."""
        if (end := self._comment_end()) is None:
            return None
        parts = []
        for _line in range(end[0]):
            parts.append(self.text[self.column :].rstrip())
            self.next_line()
        parts.append(self.text[self.column : end[1]])
        self.column = end[1] + 1
        return "\n".join(parts)

    def skip_game(self, cause: PdnError) -> None:
        """Go to the next tag that follows something else, or a first move after a blank line."""
        in_tags = began_in_tags = bool(TAG_LINE.match(self.text))
        last_offset, last_line = self._before + MAX_SKIPPED_LENGTH, self.line + MAX_GAME_LINES
        while self.next_line():
            if self._before > last_offset or self.line > last_line:
                message = _("{cause}; no game follows soon, so the rest is not read")
                raise PdnError(message.format(cause=cause.reason), cause.game, cause.line)
            is_tag = bool(TAG_LINE.match(self.text))
            if is_tag and not in_tags:
                return
            if self.follows_blank and not began_in_tags and FIRST_MOVE.match(self.text):
                return
            in_tags = is_tag

    def _comment_end(self) -> _Place | None:
        first: _Place | None = None  # the end, unless braces are nested
        depth, passed_tags = 1, False
        ahead, text, column, left = 0, self.text, self.column, MAX_GAME_LENGTH
        while text and left > 0 and ahead < MAX_GAME_LINES:
            is_tag = ahead > 0 and "[" in text and bool(TAG_LINE.match(text))
            # Moves and comments after tags belong to the next game.
            if (is_tag and first) or (passed_tags and FIRST_MOVE.match(text.lstrip())):
                break
            passed_tags |= is_tag
            for brace in () if is_tag else _BRACE.finditer(text, column):
                depth += 1 if brace[0] == "{" else -1
                is_too_far = first and (depth > MAX_NESTED_BRACES or brace.start() - column > left)
                if is_too_far or (passed_tags and brace[0] == "{"):
                    return first
                if not depth:
                    return ahead, brace.start()
                if brace[0] == "}" and not first:
                    first, left = (ahead, brace.start()), brace.start() - column + MAX_NESTED_LENGTH
            left -= len(text) - column
            ahead, text, column = ahead + 1, self._peek(ahead + 1), 0
        return first

    def _peek(self, ahead: int) -> str:
        if self.line + ahead not in self._ahead:
            self._ahead[self.line + ahead] = self._read()
        return self._ahead[self.line + ahead]

    def _read(self) -> str:
        """Of a line that is too long, just enough to tell that it is."""
        text = last = self._file.readline(MAX_GAME_LENGTH + 1)
        skipped = 0
        while len(last) > MAX_GAME_LENGTH and not last.endswith("\n"):
            if (skipped := skipped + len(last)) > MAX_SKIPPED_LENGTH:
                message = _("a line is longer than {limit:,} characters; the rest is not read")
                raise PdnError(message.format(limit=MAX_GAME_LENGTH), self._game, self.line)
            last = self._file.readline(MAX_GAME_LENGTH + 1)
        return text
