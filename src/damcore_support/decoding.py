"""From bytes to text, saying whatever had to be guessed or could not be read."""

import codecs
import io
import json
import re
import warnings
from collections.abc import Callable
from typing import Any

from .catalogue import _, joined
from .checks import quoted

# The ones that are detected, and then others to offer to the user.
ENCODINGS = (
    *("UTF-8", "UTF-16", "UTF-32", "Windows-1252", "Windows-1251", "KOI8-R"),
    *("Windows-1250", "Windows-1257", "GB18030"),
)
BLOCK_BYTES = 1 << 20
# Readers have lower limits, and skip what is beyond them. So many characters end an endless line.
MAX_LINE = 32_000_000
MAX_MISFITS_REPORTED = 10

_SINGLE_BYTE = {"cp1252": "Windows-1252", "cp1251": "Windows-1251", "koi8_r": "KOI8-R"}
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")
# A word without ASCII letters, and not a row of one sign.
_NON_LATIN_WORD = re.compile(rb"(?<![\w\xc0-\xff])([\xc0-\xff])(?!\1)[\xc0-\xff]++(?!\w)")


def _detected(content: bytes) -> str:
    """Moves and lone accents mislead the detector, so it is shown only the other words."""
    import charset_normalizer

    sample = b" ".join(word[0] for word in _NON_LATIN_WORD.finditer(content))
    best = charset_normalizer.from_bytes(sample, cp_isolation=list(_SINGLE_BYTE)).best()
    return _SINGLE_BYTE.get(best.encoding if best else "", "Windows-1252")


class DecodedText(io.TextIOWrapper):
    def __init__(self, source: "_Transcoder") -> None:
        super().__init__(io.BufferedReader(source), "utf-8", "replace", newline="\n")
        self._source = source
        self.misfits = source.misfits

    @property
    def encoding(self) -> str:  # type: ignore[override]
        """The one that was taken, which is certain once all has been read."""
        return self._source.encoding


def decoded(
    stream: io.RawIOBase | io.BufferedIOBase,
    encoding: str | None = None,
    *,
    name: str = "",
    notify: Callable[[str], object] | None = None,
) -> DecodedText:
    """The text of a stream, with any line ends.

    Without an `encoding`, every line that is valid UTF-8 is read as that. `notify` hears which
    encoding was taken for the rest, and where bytes did not fit; by default these are warnings.
    """
    encoding = encoding and text_encoding(encoding)
    return DecodedText(_Transcoder(stream, encoding, name, notify or warnings.warn))


def text_encoding(name: str) -> str:
    """Raises ValueError if there is no such encoding."""
    try:
        b"a\xff".decode(name, "replace")
    except (LookupError, ValueError):
        message = _("unknown encoding {name}: try utf-8, cp1252 or cp1251", name=quoted(name))
        raise ValueError(message) from None
    return name


class _Transcoder(io.RawIOBase):
    """A stream as UTF-8 with plain line ends, converted a block at a time."""

    def __init__(
        self, stream: Any, encoding: str | None, name: str, notify: Callable[[str], object]
    ) -> None:
        self._stream = io.BufferedReader(stream, BLOCK_BYTES)
        self._name, self._notify = name, notify
        self._is_certain = encoding is not None
        self.encoding = encoding or "UTF-8"
        self.misfits: list[str] = []
        self._decoder: io.IncrementalNewlineDecoder | None = None
        self._ready = io.BytesIO()
        self._line, self._column = 1, 0

    def readable(self) -> bool:
        return True

    def close(self) -> None:
        self._stream.close()
        super().close()

    def readinto(self, buffer: Any) -> int:
        while not (count := self._ready.readinto(buffer)):
            block = self._stream.read1(BLOCK_BYTES)
            self._decoder = self._decoder or self._decoder_for(block)
            if not (self._is_certain or block.isascii() or block.endswith((b"\n", b"\r"))):
                block += self._stream.readline(BLOCK_BYTES)
            text = self._checked(self._decoder.decode(block, final=not block))
            if not (block or text):
                return 0
            self._ready = io.BytesIO(text.encode(errors="replace"))
        return count

    def _decoder_for(self, start: bytes) -> io.IncrementalNewlineDecoder:
        codec = codecs.lookup(self.encoding).name
        # By the byte order mark, or by where the zero bytes are.
        unicode = json.detect_encoding(start) if any(start[:4]) else "utf-8"
        if not self._is_certain and not unicode.startswith("utf-8"):
            self._is_certain = True
            self._take(codec := unicode.upper(), 1)
        elif unicode.startswith(codec):
            codec = unicode
        errors = "replace" if self._is_certain else "surrogateescape"
        return io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(codec)(errors), True)

    def _checked(self, text: str) -> str:
        if not text.isascii():
            rows = text.split("\n")
            if not self._is_certain and _ESCAPED_BYTE.search(text):
                self._decode_again(rows)
                text = "\n".join(rows)
            for index, row in enumerate(rows if "\ufffd" in text else ()):
                if column := row.find("\ufffd") + 1:
                    self._note_misfit(self._line + index, column + self._column * (index == 0))
        self._line += text.count("\n")
        self._column = len(text.rpartition("\n")[2]) + self._column * ("\n" not in text)
        if self._column > MAX_LINE:
            message = _("line {line} is longer than {limit:,} characters")
            raise ValueError(self._named(message.format(line=self._line, limit=MAX_LINE)))
        return text

    def _named(self, message: str) -> str:
        return joined(", ", [self._name, message]) if self._name else message

    def _decode_again(self, rows: list[str]) -> None:
        """The lines that are not UTF-8. Collections are often joined from files of both kinds."""
        others = {
            index: row.encode(errors="surrogateescape")
            for index, row in enumerate(rows)
            if _ESCAPED_BYTE.search(row)
        }
        if self.encoding in ("UTF-8", "Windows-1252"):  # until now there was no other script
            self._take(_detected(b"\n".join(others.values())), self._line + min(others))
        for index, content in others.items():
            rows[index] = content.decode(self.encoding, "replace")

    def _take(self, encoding: str, line: int) -> None:
        if encoding != self.encoding:
            self.encoding = encoding
            message = _(
                "line {line}: not UTF-8, so read as {encoding}; "
                "if names look wrong, choose another with --encoding"
            )
            self._notify(self._named(message.format(line=line, encoding=encoding)))

    def _note_misfit(self, line: int, column: int) -> None:
        if len(self.misfits) > MAX_MISFITS_REPORTED:
            return
        message = (
            _("line {line}, column {column}: bytes that are not {encoding} are shown as �")
            if len(self.misfits) < MAX_MISFITS_REPORTED
            else _("line {line} and perhaps later ones: more bytes that are not {encoding}")
        )
        self.misfits.append(message.format(line=line, column=column, encoding=self.encoding))
        self._notify(self._named(self.misfits[-1]))
