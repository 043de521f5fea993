"""The table files, and the folder that holds them (docs/endgames.md)."""

import mmap
import os
import sys
import warnings
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from .._core import core
from .._system.container import DamagedFileError, open_container, write_container
from ..variants import INTERNATIONAL
from ._material import MAX_PIECES, Material, materials

FORMAT_VERSION = 1
KIND = "table"
SUFFIX = ".table"

# A run of equal entries: the entry, and how many.
Code = tuple[int, int]


class DamagedTableWarning(UserWarning):
    """A table file was skipped; the message names it."""


class Stats(NamedTuple):
    """The positions of one material, by their result for White, who is to move."""

    white_men: int
    black_men: int
    white_kings: int
    black_kings: int
    wins: int
    draws: int
    losses: int
    longest_win: int | None  # in plies; None without a win, or if the table has no distances

    @property
    def material(self) -> str:
        """As in "KMMvK": the kings and men of White, and those of Black."""
        return str(Material(self.white_men, self.white_kings, self.black_men, self.black_kings))


@dataclass(frozen=True)
class Tables:
    endgames: core.Endgames
    stats: dict[Material, Stats]  # of those that are in `endgames`
    problems: list[str]


def folder() -> Path:
    """$DAMCORE_TABLES, or else a folder in the user's cache."""
    if chosen := os.environ.get("DAMCORE_TABLES"):
        return Path(os.path.expanduser(chosen))
    import platformdirs

    return platformdirs.user_cache_path("damcore", appauthor=False) / "tables"


def stats() -> list[Stats]:
    """Of every table that is built."""
    return list(open_tables(MAX_PIECES).stats.values())


def path_of(material: Material, where: Path) -> Path:
    return where / f"{material}{SUFFIX}"


def open_tables(pieces: int) -> Tables:
    """What is built, shared by the whole process. A damaged file gets a warning and is left out."""
    where = folder()
    tables = _opened(where, pieces, _fingerprint(where))
    for problem in tables.problems:
        warnings.warn(
            f"{problem}; it is skipped, and `damcore tables build` replaces it",
            DamagedTableWarning,
            stacklevel=3,
        )
    return tables


def read_tables(where: Path, pieces: int) -> Tables:
    tables = Tables(core.Endgames(), {}, [])
    for material in materials(pieces):
        if os.path.lexists(path_of(material, where)):
            try:
                add_table(tables, material, where)
            except DamagedFileError as error:
                tables.problems.append(str(error))
    return tables


def add_table(tables: Tables, material: Material, where: Path) -> None:
    path = path_of(material, where)
    content = _mapped(path)
    header, payload = open_container(memoryview(content), path, KIND, FORMAT_VERSION)
    if sys.platform != "win32":
        # The checksum has read every page, but only those that are probed need stay with us.
        content.madvise(mmap.MADV_DONTNEED)
    try:
        if Material(**header["material"]) != material:
            raise ValueError("it is the table of other pieces")
        wins, draws, losses = (int(header[name]) for name in ("wins", "draws", "losses"))
        longest_win = header["longest_win"] and int(header["longest_win"])
        tables.endgames.add(
            material, header["distances"], header["block_bits"], header["codes"], payload
        )
    except (ValueError, TypeError, KeyError, OverflowError) as error:
        raise DamagedFileError(f"{path} is not a usable table: {error}") from None
    tables.stats[material] = Stats(
        **material._asdict(), wins=wins, draws=draws, losses=losses, longest_win=longest_win
    )


def write_table(
    material: Material,
    where: Path,
    counts: list[int],
    block_bits: int,
    codes: list[Code],
    payload: tuple[bytes, bytes],
) -> None:
    """`counts` has the number of positions with each entry."""
    won_in = [entry - 1 for entry in range(2, len(counts), 2) if counts[entry]]
    header = {
        "version": FORMAT_VERSION,
        "variant": INTERNATIONAL.name,
        "material": material._asdict(),
        "distances": material.has_distances,
        "wins": sum(counts[2::2]),
        "draws": counts[0],
        "losses": sum(counts[1::2]),
        "longest_win": max(won_in) if won_in and material.has_distances else None,
        "entries": material.entries,
        "block_bits": block_bits,
        "codes": codes,
        "payload": dict(zip(("offset_bytes", "run_bytes"), map(len, payload), strict=True)),
    }
    write_container(path_of(material, where), KIND, header, *payload)


def _mapped(path: Path) -> mmap.mmap:
    try:
        if not path.is_file() or not path.stat().st_size:
            raise DamagedFileError(f"{path} is empty, or not a file")
        with open(path, "rb") as file:
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except OSError as error:
        raise DamagedFileError(f"cannot read the table {path}: {error.strerror}") from None


def _fingerprint(where: Path) -> frozenset[tuple[object, ...]]:
    """Changes whenever a file does."""
    try:
        found = {entry.name: entry.stat(follow_symlinks=False) for entry in os.scandir(where)}
    except OSError:
        return frozenset()
    return frozenset(
        (name, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        for name, status in found.items()
    )


@lru_cache(maxsize=2)
def _opened(where: Path, pieces: int, fingerprint: object) -> Tables:
    return read_tables(where, pieces)
