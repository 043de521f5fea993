"""Adding a file of any size to My games."""

import io
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from damcore.games import Library, Tally
from damcore.variants import INTERNATIONAL
from damcore_support.archives import unpacked
from damcore_support.catalogue import joined, translated
from damcore_support.decoding import BLOCK_BYTES, decoded

from .._draughts.exchange import decoding_of
from .._draughts.exercises import games_in_json
from .._messages import MAX_REQUEST_BYTES, Asked, Json, Upload
from .._thinking import Job

MOST_REMARKS = 50
_SAMPLE_LINES, _SAMPLE_WIDTH = 4, 80


class Addition(Asked, kw_only=True):
    name: str = ""
    encoding: str = ""
    accepted: str = ""  # the encoding that the user has seen to be right


class _StoppedError(Exception):
    pass


def add(asked: Addition, upload: Upload, library: Library, job: Job) -> Json:
    """Text that is not UTF-8 is not added before the user has seen its `decoding`."""
    tally, problems, warnings = Tally(), list[str](), list[str]()

    def note(remarks: list[str], name: str, problem: Exception) -> None:
        text = translated(joined(", ", [name, problem]) if name else problem, asked.lang)
        is_known = asked.accepted and asked.accepted in text and "--encoding" in text
        if len(remarks) < MOST_REMARKS and not is_known:
            remarks.append(text.replace(str(upload.path), asked.name).removeprefix(", "))

    def advance(so_far: Tally, share: float) -> None:
        nonlocal tally
        tally = so_far
        job.report(asdict(tally) | {"share": share})
        if job.stop.is_set():
            raise _StoppedError

    try:
        decoding = _decoding(upload.path, asked, job)
        if decoding and decoding["taken"] != asked.accepted:
            return {"decoding": decoding}
        tally = _add_exercises(upload.path, library) or library.add(
            upload.path,
            encoding=asked.encoding or None,
            on_problem=lambda name, problem: note(problems, name, problem),
            on_warning=lambda name, problem: note(warnings, name, problem),
            on_progress=advance,
        )
    except _StoppedError:
        pass
    except (OSError, ValueError) as error:
        note(problems, "", error)
    finally:
        upload.remove()
    return asdict(tally) | {"share": 1, "problems": problems, "warnings": warnings}


def _decoding(path: Path, asked: Addition, job: Job) -> Json | None:
    """With the first lines that show whether it is right. None if all is plain UTF-8."""
    with io.FileIO(path) as stream:
        for _name, content in unpacked(stream, str(path), is_limited=False):
            file = decoded(content, asked.encoding or None, notify=lambda _text: None)
            while not job.stop.is_set() and (block := file.read(BLOCK_BYTES)):
                if not block.isascii() and (asked.encoding or file.encoding != "UTF-8"):
                    lines = dict.fromkeys(row for row in block.split("\n") if not row.isascii())
                    sample = [line[:_SAMPLE_WIDTH] for line in lines][:_SAMPLE_LINES]
                    return decoding_of(file, asked.lang) | {"sample": sample}
    return None


def _add_exercises(path: Path, library: Library) -> Tally | None:
    """None unless the file is what `damcore puzzles --json` wrote."""
    games = []
    if path.stat().st_size <= MAX_REQUEST_BYTES:
        with suppress(ValueError):
            games = list(games_in_json(path.read_text("utf-8-sig"), INTERNATIONAL.name))
    return library.add_games(games) if games else None
