"""From bytes to text."""

import codecs
import io
import re

from .checks import quoted

SAMPLE_BYTES = 1 << 20
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_CYRILLIC = ["cp1251", "koi8_r"]
# Game files are nearly all digits. Free to choose, the library reads a lone accent as Cyrillic or
# a whole file as Chinese, so it is offered only the encodings of which the bytes show a sign.
_SIGNS = {
    rb"(?s)\A.{0,64}\x00": [*_WIDE, "latin_1"],
    rb"([\xc0-\xff])(?!\1)[\xc0-\xff]{2}": _CYRILLIC,
}


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    byte = error.object[error.start : error.start + 1]
    return byte.decode("cp1252", "ignore") or byte.decode("latin-1"), error.start + 1


# Collections of games are joined from files in UTF-8 and in Windows-1252.
codecs.register_error("damcore-windows-text", _as_windows_text)


def decoded(
    stream: io.RawIOBase | io.BufferedIOBase, encoding: str | None = None
) -> io.TextIOWrapper:
    """The text of a stream, with any line ends. Without an `encoding`, its start decides."""
    buffered = io.BufferedReader(stream, SAMPLE_BYTES)
    if encoding is not None:
        return io.TextIOWrapper(buffered, text_encoding(encoding), "replace")
    import charset_normalizer

    sample = buffered.peek()
    offered = next((n for sign, n in _SIGNS.items() if re.search(sign, sample)), ["latin_1"])
    best = charset_normalizer.from_bytes(sample, cp_isolation=offered, threshold=9).best()
    if best and best.encoding in _WIDE + _CYRILLIC:
        return io.TextIOWrapper(buffered, best.encoding, "replace")
    return io.TextIOWrapper(buffered, "utf-8-sig", "damcore-windows-text")


def text_encoding(name: str) -> str:
    """Raises ValueError if there is no such encoding."""
    try:
        b"a".decode(name, "replace")
    except (LookupError, UnicodeError):
        raise ValueError(f"unknown encoding {quoted(name)}: try utf-8, cp1252 or cp1251") from None
    return name
